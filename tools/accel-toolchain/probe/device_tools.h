// What device probes share: finding a vendor's tool, counting device nodes, and visibility masks.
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

// The first of these that is on PATH or where drivers install their tools. Nothing if the depth allows no tool.
optional<Path> find_device_tool(Probe& probe, Depth depth, const Strings& names, const Strings& other_folders = {});

void note_failure(Inventory& inventory, string_view who, string_view problem);

// One device for each /dev/<prefix><number>.
Devices devices_from_nodes(Probe& probe, string_view prefix);
bool has_node(Probe& probe, string_view name);

// Nothing for N/A and its like.
optional<string> known_value(string_view text);
// Adds a device, numbered by its position unless `id` is given.
Device& add_device(Devices& devices, string_view name, string_view id = "");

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
