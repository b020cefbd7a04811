#include "probe/device_tools.h"

namespace accel {

optional<Path> find_device_tool(Probe& probe, Depth depth, const Strings& names, const Strings& other_folders) {
  if (depth == Depth::files) return {};
  Strings folders = split("usr/bin usr/local/bin usr/local/sbin");
  append(folders, other_folders);
  for (const string& name : names) {
    if (optional<Path> tool = probe.find_program(name, folders)) return tool;
  }
  return {};
}

void note_failure(Inventory& inventory, string_view who, string_view problem) {
  inventory.failures.push_back({ProbeFailure::Cause::tool_failed, format("{} {}", {who, problem})});
}

Devices devices_from_nodes(Probe& probe, string_view prefix) {
  Strings numbers;
  for (const Path& node : probe.find_system_paths({format("dev/{}[0-9]*", {prefix})})) {
    const string id = base_name(node).substr(prefix.size());
    if (parse_number(id)) numbers.push_back(id);
  }
  sort_naturally(numbers);
  Devices devices;
  for (const string& id : numbers) add_device(devices, "", id);
  return devices;
}

bool has_node(Probe& probe, string_view name) { return probe.system_path_exists(format("/dev/{}", {name})); }

optional<string> known_value(string_view text) {
  const string value = trim(text);
  if (starts_with(value, "[") || value == "N/A" || value == "NA") return {};
  return non_empty(value);
}

Device& add_device(Devices& devices, string_view name, string_view id) {
  devices.push_back({value_or(id, std::to_string(devices.size())), known_value(name)});
  return devices.back();
}

}  // namespace accel
