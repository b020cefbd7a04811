// The result of comparing machines, for people and as JSON.
#include "base/quoting.h"
#include "output/findings_text.h"
#include "output/full/for_programs.h"
#include "report/machine_groups.h"

namespace accel {
namespace {

string counted_machines(size_t count) {
  return format(count == 1 ? "{} machine" : "{} machines", {std::to_string(count)});
}

string names_text(Strings names, size_t most) {
  const size_t count = names.size();
  if (count <= most) return one_line(join(names));
  names.resize(most);
  return format("{} and {} more, which --json lists", {one_line(join(names)), std::to_string(count - most)});
}

string usual_group_text(const MachineGroup& group) {
  Rows rows;
  for (const Trait& trait : group.traits) rows.push_back({trait.name, trait.value});
  return format("\n{}: {}\n{}",
                {counted_machines(group.machines.size()), names_text(group.machines, 8), columns_text(rows, "  ")});
}

string odd_group_text(const MachineGroup& group) {
  Rows rows;
  for (const Difference& difference : group.differences) {
    const char* pattern = difference.trait.affects_running ? "instead of {}" : "instead of {}; one build can still run";
    rows.push_back({difference.trait.name, difference.trait.value, format(pattern, {difference.usual})});
  }
  return format("\nUnlike those, {}: {}\n{}",
                {counted_machines(group.machines.size()), names_text(group.machines, 100), columns_text(rows, "  ")});
}

string status_of(const MachineComparison& comparison) {
  if (!comparison.can_run_one_build()) return "error";
  return "ok";
}

Json group_json(const MachineGroup& group) {
  Json traits = Json::object();
  for (const Trait& trait : group.traits) traits.set(trait.name, trait.value);
  Json differences = Json::array();
  for (const Difference& difference : group.differences) {
    Json entry;
    entry.set("trait", difference.trait.name).set("value", difference.trait.value).set("usual", difference.usual);
    differences.push(entry.set("affects_running", Json::boolean(difference.trait.affects_running)));
  }
  return Json().set("machines", group.machines).set("traits", traits).set("differences", differences);
}

}  // namespace

string comparison_text(const MachineComparison& comparison, const TextStyle& style) {
  const size_t groups = comparison.groups.size();
  string text = format("AccelToolchain: {}, {} {}\n",
                       {painted_status(status_of(comparison), style), counted_machines(comparison.machines),
                        groups == 1 ? "in one group" : format("in {} groups", {std::to_string(groups)})});
  for (size_t at = 0; at < groups; ++at) {
    text += at == 0 ? usual_group_text(comparison.groups[at]) : odd_group_text(comparison.groups[at]);
  }
  if (!comparison.unknown.empty()) {
    text += format("\nThe devices or the torch of {} are unknown: {}\n",
                   {counted_machines(comparison.unknown.size()), names_text(comparison.unknown, 100)});
    text += "  Save each with report, not check. If that was done, report --replay FILE shows what failed.\n";
  }
  for (const string& problem : comparison.unreadable) text += format("\nLeft out: {}\n", {one_line(problem)});
  for (const auto& [backend, list] : comparison.architectures) {
    text += format("\nTo build for every {} device above:\n  {}\n",
                   {backend, set_variable_line(style.platform.shell, "ACCEL_ARCH", list)});
  }
  for (const string& backend : comparison.backends_without_one_build) {
    text += format("\nNo one build covers these {} devices; make one for each architecture.\n", {backend});
  }
  return text;
}

Json comparison_json(const MachineComparison& comparison) {
  Json groups = Json::array();
  for (const MachineGroup& group : comparison.groups) groups.push(group_json(group));
  Json architectures = Json::object(comparison.architectures);
  for (const string& backend : comparison.backends_without_one_build) architectures.set(backend, Json());
  Json json = json_document();
  json.set("status", status_of(comparison)).set("groups", groups).set("unknown", comparison.unknown);
  return json.set("unreadable", comparison.unreadable).set("accel_arch", architectures);
}

}  // namespace accel
