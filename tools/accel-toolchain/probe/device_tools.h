// What device probes share: asking a vendor's tool, reading its tables, counting device nodes, and visibility masks.
#pragma once

#include "model/device.h"
#include "probe/probe.h"

namespace accel {

// What a parser has read in a tool's output.
struct ToolReport {
  bool is_recognized = false;
  Devices devices;
  optional<Version> driver;
};

using ToolParser = ToolReport (*)(string_view text);

struct ToolQuery {
  Strings questions;  // each is the tool's arguments; the next is asked if the tool refuses one
  ToolParser parse;
  string_view refusal = "Usage:";
  string_view no_devices{};  // what the tool says, as a failure, when all is well and there are none
  StringMap environment{};
};

// The first of these that is on PATH or where drivers install their tools. Nothing if the depth allows no tool.
optional<Path> find_device_tool(Probe& probe, Depth depth, const Strings& names, const Strings& other_folders = {});

// Nothing if the tool gave no list. A failure or an unknown format is then noted in the inventory.
optional<ToolReport> ask_tool(Probe& probe, const Path& tool, const ToolQuery& query, Inventory& inventory);
// The same, with the devices and the driver put into the inventory. Returns whether the tool answered.
bool list_by_tool(Probe& probe, const Path& tool, const ToolQuery& query, Inventory& inventory);
// The tool's table as it prints it. Not every machine has one, so only a hang or a crash is a failure.
void ask_topology(Probe& probe, const Path& tool, string_view question, Inventory& inventory);
// A tool's table without its colours and blank ends.
string clean_topology(string_view output);
void note_failure(Inventory& inventory, string_view who, string_view problem);

// A kind that needs no more than a tool's table or else a count of nodes, under the common rules for masks.
struct SimpleKind {
  Strings tools;
  ToolParser parse;
  string_view node_prefix;
  string mask;
};
// Returns the tool if it answered.
optional<Path> list_simple_kind(Probe& probe, const SimpleKind& kind, Inventory& inventory);

// One device for each /dev/<prefix><number>.
Devices devices_from_nodes(Probe& probe, string_view prefix);
bool has_node(Probe& probe, string_view name);

// The trimmed cells between the bars of a table's line.
Strings table_cells(string_view line);
// Nothing for N/A and its like.
optional<string> known_value(string_view text);
// Adds a device, numbered by its position unless `id` is given.
Device& add_device(Devices& devices, string_view name, string_view id = "");
// From the form that many tools print when asked for details:  Product Name : Model 1
void add_by_product_name(string_view text, Devices& devices);

struct MaskRules {
  enum class Repeat { ends_list, is_skipped, hides_all };

  Repeat repeat = Repeat::ends_list;
  Strings uuid_prefixes;             // an entry that starts with one names a device by the start of its UUID
  bool takes_loose_numbers = false;  // blanks and leading zeros
  bool takes_all = false;
  bool ascending_only = false;
};

// For runtimes whose edge cases nobody has published: what Paddle's launcher takes.
MaskRules common_mask_rules();

// The devices that a value such as "2,0" leaves, in its order. The first `numbered` can be named by position.
Devices masked(const Devices& devices, size_t numbered, string_view value, const MaskRules& rules);

// Applies the first of these variables that is set, and gives each device its mask entry.
void apply_mask(const Probe& probe, const Strings& variables, const MaskRules& rules, Inventory& inventory,
                optional<size_t> numbered = {});

}  // namespace accel
