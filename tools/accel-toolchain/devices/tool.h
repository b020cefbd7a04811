// What the probes share: asking a vendor's tool, reading its tables, and counting device nodes.
#pragma once

#include "devices/device.h"

namespace accel {

using ToolParser = bool (*)(View text, Inventory& inventory);

// On PATH or where drivers install their tools; empty if it is missing.
string find_device_tool(const Words& names);

// Asks each question in turn until the tool does not answer that it lacks the option, and parses that answer.
// A failure or an unknown format leaves no devices and a `probe-failed`.
bool ask_tool(Inventory& inventory, const string& tool, const Words& questions, ToolParser parse);
// The tool's table as it prints it. Not every machine has one, so only a hang is a finding.
void ask_topology(Inventory& inventory, const string& tool, View question);
void probe_failed(Inventory& inventory, View who, View problem);

// One device for each /dev/<prefix><number>.
Devices devices_from_nodes(View prefix);
bool has_node(View name);

// The trimmed cells between the bars of a table's line.
Words table_cells(View line);
// Empty for N/A and its like.
string known_value(View text);
// Adds a device, numbered by its position unless `id` is given.
Device& add_device(Inventory& inventory, View name, View id = "");

}  // namespace accel
