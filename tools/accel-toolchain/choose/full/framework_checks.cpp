// What is wrong with the frameworks besides torch.
#include <algorithm>

#include "choose/fixes.h"
#include "choose/full/further_checks.h"
#include "choose/full/torch_choice.h"
#include "vendors/needs.h"

namespace accel {
namespace {

string title_of(const Demand& demand) {
  return format("{} is for {}", {demand.title(), runtime_title(demand.backend, demand.release)});
}

// One that is for the processor takes whatever the other does.
bool disagree(const Demand& one, const Demand& other) {
  if (one.backend.is_cpu() || other.backend.is_cpu()) return false;
  return one.backend != other.backend || (one.release && other.release && one.release->major != other.release->major);
}

void report_missing(const Machine& machine, const string& name, Findings& findings) {
  const Snapshot& snapshot = machine.snapshot;
  Fix fix = advice(format("Install the build of {} for your devices", {name}));
  if (name == "jax") fix = install_fix("Install it", python_install(snapshot.installers, {"jax>=0.4.31"}));
  findings.error(Code::framework_missing,
                 format("{} is needed, but {}",
                        {name, snapshot.interpreter ? *snapshot.interpreter + " finds none" : "there is no Python"}),
                 fix.or_else(advice("Name its interpreter with ACCEL_PYTHON")));
}

void report_conflict(const Machine& machine, const Demand& taken, const Demand& other, Findings& findings) {
  const string both = format("{}, and {}", {title_of(taken), title_of(other)});
  if (machine.snapshot.torch.is_known()) {
    findings.error(Code::framework_conflict, "the build needs both, but " + both,
                   replacement_fix({other.framework, taken.backend, taken.release}));
    return;
  }
  Fix fix = set_variable_fix("Say whose counts, as in", "ACCEL_FRAMEWORK", taken.framework);
  if (taken.framework == other.framework) fix = advice("Uninstall the build that you do not use");
  findings.warn(Code::framework_conflict, both + "; following the first", fix);
}

}  // namespace

Findings check_frameworks(const Machine& machine) {
  const Request& request = machine.request;
  const Snapshot& snapshot = machine.snapshot;
  Findings findings;
  const string named = request.framework.value_or("none");
  const auto& all = snapshot.frameworks;
  const bool has_named = std::any_of(all.begin(), all.end(), [&](const Framework& own) { return own.name == named; });
  if (named != "none" && named != "torch" && !has_named) report_missing(machine, named, findings);
  if (request.needs_jax && !snapshot.jax_headers && !findings.failed()) report_missing(machine, "jax", findings);
  for (const Framework& own : all) {
    if (!disagree(*demand_in(snapshot), demand_of(own))) continue;
    report_conflict(machine, *demand_in(snapshot), demand_of(own), findings);
  }
  return findings;
}

}  // namespace accel
