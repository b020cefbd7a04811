#include "probe/full/tool_queries.h"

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

Strings table_cells(string_view line) {
  Strings cells;
  if (!starts_with(trim(line), "|")) return cells;
  for (const string& cell : fields(trim(trim(line), "|"), '|')) cells.push_back(trim(cell));
  return cells;
}

void add_by_product_name(string_view text, Devices& devices) {
  for (const string& name : labelled_values(text, "Product Name")) add_device(devices, name);
}

}  // namespace accel
