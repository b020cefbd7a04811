// Asking a vendor's tool about its devices, and reading its tables.
#pragma once

#include "probe/device_tools.h"

namespace accel {

using ToolParser = ToolReport (*)(string_view text);

struct ToolQuery {
  Strings questions;  // each is the tool's arguments; the next is asked if the tool refuses one
  ToolParser parse;
  string_view refusal = "Usage:";
  string_view no_devices{};  // what the tool says, as a failure, when all is well and there are none
  StringMap environment{};
};

// Nothing if the tool gave no list. A failure or an unknown format is then noted in the inventory.
optional<ToolReport> ask_tool(Probe& probe, const Path& tool, const ToolQuery& query, Inventory& inventory);
// The same, with the devices and the driver put into the inventory. Returns whether the tool answered.
bool list_by_tool(Probe& probe, const Path& tool, const ToolQuery& query, Inventory& inventory);
// The tool's table as it prints it. Not every machine has one, so only a hang or a crash is a failure.
void ask_topology(Probe& probe, const Path& tool, string_view question, Inventory& inventory);
// A tool's table without its colours and blank ends.
string clean_topology(string_view output);

// A kind that needs no more than a tool's table or else a count of nodes, under the common rules for masks.
struct SimpleKind {
  Strings tools;
  ToolParser parse;
  string_view node_prefix;
  string mask;
};
// Returns the tool if it answered.
optional<Path> list_simple_kind(Probe& probe, const SimpleKind& kind, Inventory& inventory);

// The trimmed cells between the bars of a table's line.
Strings table_cells(string_view line);
// From the form that many tools print when asked for details:  Product Name : Model 1
void add_by_product_name(string_view text, Devices& devices);

}  // namespace accel
