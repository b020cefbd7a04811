#include "devices/tool.h"

#include "base/limits.h"
#include "base/paths.h"
#include "base/quoting.h"
#include "host/environment.h"
#include "host/files.h"
#include "host/process.h"

namespace accel {
namespace {

host::Outcome run_tool(const string& tool, View question) {
  Words command = {tool};
  append(command, split(question));
  return host::run(command);
}

}  // namespace

string find_device_tool(const Words& names) {
  string tool;
  for (size_t at = 0; at < names.size() && tool.empty(); ++at) {
    tool = host::find_program(names[at], split("usr/bin usr/local/bin usr/local/sbin usr/lib/wsl/lib opt/rocm/bin"));
  }
  return tool;
}

bool ask_tool(Inventory& inventory, const string& tool, const Words& questions, ToolParser parse) {
  host::Outcome outcome;
  for (const string& question : questions) {
    outcome = run_tool(tool, question);
    const string said = outcome.out + outcome.err;
    if (contains(said, "No devices were found")) return false;
    if (!contains(said, "is not a valid field") && !contains(said, "Usage:")) break;
  }
  if (outcome.ok() && parse(printable(outcome.out), inventory) && inventory.devices.size() <= limits::list_entries) {
    return true;
  }
  inventory.devices.clear();
  probe_failed(inventory, tool,
               either(outcome.problem, fill("printed something unknown: '{}'", {excerpt(outcome.out + outcome.err)})));
  return false;
}

void ask_topology(Inventory& inventory, const string& tool, View question) {
  const host::Outcome outcome = run_tool(tool, question);
  if (outcome.ok()) inventory.topology = trim(printable(outcome.out), "\n");
  if (outcome.status < 0) probe_failed(inventory, tool, outcome.problem);
}

void probe_failed(Inventory& inventory, View who, View problem) {
  inventory.findings.warn("probe-failed", fill("{} {}", {who, problem}),
                          contains(problem, "mismatch")
                              ? "Reboot, so that the kernel module and the driver's libraries are of one version."
                              : "Repair the driver. Building needs no device: name the targets with ACCEL_ARCH.");
}

Devices devices_from_nodes(View prefix) {
  Words numbers;
  for (const string& node : host::find_paths(host::system_root(), {fill("dev/{}[0-9]*", {prefix})})) {
    const string id = base_name(node).substr(prefix.size());
    if (number(id) >= 0) numbers.push_back(id);
  }
  sort_naturally(numbers);
  Inventory nodes;
  for (const string& id : numbers) add_device(nodes, "", id);
  return nodes.devices;
}

bool has_node(View name) { return host::exists(host::system_path(fill("/dev/{}", {name}))); }

Words table_cells(View line) {
  Words cells;
  if (!starts_with(trim(line), "|")) return cells;
  for (const string& cell : fields(trim(trim(line), "|"), '|')) cells.push_back(trim(cell));
  return cells;
}

string known_value(View text) {
  const string value = trim(text);
  return starts_with(value, "[") || value == "N/A" || value == "NA" ? string() : value;
}

Device& add_device(Inventory& inventory, View name, View id) {
  Device device;
  device.id = either(id, std::to_string(inventory.devices.size()));
  device.name = known_value(name);
  return inventory.devices.emplace_back(device);
}

}  // namespace accel
