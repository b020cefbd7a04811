#include "probe/device_tools.h"

#include "base/limits.h"
#include "base/line_formats.h"
#include "base/quoting.h"

namespace accel {
namespace {

// The callers note each way in which it fails.
ProcessResult run_tool(const Probe& probe, const Path& tool, string_view question, const StringMap& environment = {}) {
  Strings words = {tool};
  append(words, split(question));
  return probe.skipping_unanswered().run({words, environment});
}

}  // namespace

optional<Path> find_device_tool(Probe& probe, Depth depth, const Strings& names, const Strings& other_folders) {
  if (depth == Depth::files) return {};
  Strings folders = split("usr/bin usr/local/bin usr/local/sbin");
  append(folders, other_folders);
  for (const string& name : names) {
    if (optional<Path> tool = probe.find_program(name, folders)) return tool;
  }
  return {};
}

optional<ToolReport> ask_tool(Probe& probe, const Path& tool, const ToolQuery& query, Inventory& inventory) {
  ProcessResult result;
  for (const string& question : query.questions) {
    result = run_tool(probe, tool, question, query.environment);
    const string output = result.out + result.err;
    if (!query.no_devices.empty() && contains(output, query.no_devices)) return {};
    if (!contains(output, query.refusal)) break;
  }
  if (!result.ok()) {
    note_failure(inventory, tool, result.problem);
    return {};
  }
  ToolReport report = query.parse(printable(result.out));
  if (report.is_recognized && report.devices.size() <= limits::list_entries) return report;
  note_failure(inventory, tool, format("printed something unknown: '{}'", {excerpt(result.out + result.err)}));
  return {};
}

bool list_by_tool(Probe& probe, const Path& tool, const ToolQuery& query, Inventory& inventory) {
  optional<ToolReport> report = ask_tool(probe, tool, query, inventory);
  if (!report) return false;
  inventory.devices = std::move(report->devices);
  if (report->driver) inventory.driver = report->driver;
  return true;
}

string clean_topology(string_view output) { return trim(printable(output), "\n"); }

void ask_topology(Probe& probe, const Path& tool, string_view question, Inventory& inventory) {
  const ProcessResult result = run_tool(probe, tool, question);
  if (result.ok()) inventory.topology = non_empty(clean_topology(result.out));
  if (result.ending != ProcessResult::Ending::exited) note_failure(inventory, tool, result.problem);
}

void note_failure(Inventory& inventory, string_view who, string_view problem) {
  inventory.failures.push_back({ProbeFailure::Cause::tool_failed, format("{} {}", {who, problem})});
}

optional<Path> list_simple_kind(Probe& probe, const SimpleKind& kind, Inventory& inventory) {
  optional<Path> tool = find_device_tool(probe, inventory.depth, kind.tools);
  if (!tool) {
    inventory.devices = devices_from_nodes(probe, kind.node_prefix);
  } else if (!list_by_tool(probe, *tool, {{""}, kind.parse}, inventory)) {
    tool.reset();
  }
  apply_mask(probe, {kind.mask}, common_mask_rules(), inventory);
  return tool;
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

Strings table_cells(string_view line) {
  Strings cells;
  if (!starts_with(trim(line), "|")) return cells;
  for (const string& cell : fields(trim(trim(line), "|"), '|')) cells.push_back(trim(cell));
  return cells;
}

optional<string> known_value(string_view text) {
  const string value = trim(text);
  if (starts_with(value, "[") || value == "N/A" || value == "NA") return {};
  return non_empty(value);
}

Device& add_device(Devices& devices, string_view name, string_view id) {
  devices.push_back({value_or(id, std::to_string(devices.size())), known_value(name)});
  return devices.back();
}

void add_by_product_name(string_view text, Devices& devices) {
  for (const string& name : labelled_values(text, "Product Name")) add_device(devices, name);
}

}  // namespace accel
