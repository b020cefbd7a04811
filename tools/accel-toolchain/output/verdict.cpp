#include "output/verdict.h"

#include "base/quoting.h"
#include "vendors/registry.h"

namespace accel {
namespace {

Strings demand_row(const Plan& plan) {
  if (!plan.demand.is_known()) return {"torch", plan.torch_is_unknown ? "unreadable" : "none"};
  const Demand& demand = *plan.demand;
  const string runtime = short_runtime_title(demand.backend, demand.release);
  return {demand.framework, format("{} for {}, in {}", {demand.version.text, runtime, demand.folder})};
}

void add_build_rows(const Plan& plan, Rows& rows) {
  const Build& build = *plan.build;
  const Toolkit& toolkit = build.toolkit;
  rows.push_back({"toolkit", format("{} {} in {}, found by {}", {vendor_for(plan.backend)->title, toolkit.version.text,
                                                                 toolkit.root, build.found_by})});
  rows.push_back({"compiler", format("{} {}", {toolkit.driver().path, text_of(toolkit.driver().version)})});
  if (toolkit.uses_clang()) {
    const Compiler& second = toolkit.language_compiler();
    rows.back()[1] = format("{} {}, named by {}", {second.path, text_of(second.version), second.named_by->name});
  } else if (const optional<HostCompiler>& host = build.host_compiler) {
    rows.push_back({"host compiler", format("{} {}", {host->path, text_of(host->version())})});
  }
  if (!build.architectures.empty()) rows.push_back({"architectures", join(architecture_spellings(plan), " ")});
}

string losers_text(const Plan& plan) {
  // More would push the findings off the screen.
  constexpr size_t most_losers = 6;
  string text;
  size_t count = 0;
  for (const Candidate& loser : plan.candidates) {
    if (!loser.rejected || ++count > most_losers) continue;
    const string name = format("{} in {}", {short_runtime_title(loser.backend, loser.version), loser.root});
    const string reason = loser.is_in_a_finding ? " (see below)" : ":\n    " + one_line(*loser.rejected);
    text += format("  {}, found by {}{}\n", {one_line(name), one_line(loser.found_by), reason});
  }
  if (count > most_losers) text += format("  and {} more, which --json lists\n", {std::to_string(count - most_losers)});
  return count == 0 ? text : "Passed over:\n" + text;
}

}  // namespace

Strings architecture_spellings(const Plan& plan) {
  if (!plan.build) return {};
  return vendor_for(plan.backend)->architectures.spellings(plan.build->architectures);
}

string choice_text(const Plan& plan, bool colour) {
  Rows rows;
  rows.push_back({"backend", plan.backend ? plan.backend->name : "none"});
  rows.push_back({"variant", plan.variant.value_or("none")});
  rows.push_back(demand_row(plan));
  if (plan.build) add_build_rows(plan, rows);
  return format("AccelToolchain: {}\n{}{}", {painted_status(plan.findings.status(), {plan.platform, colour}),
                                             columns_text(rows, "  "), losers_text(plan)});
}

string verdict_text(const Plan& plan, bool colour) {
  return choice_text(plan, colour) + findings_text(plan.findings, {plan.platform, colour});
}

}  // namespace accel
