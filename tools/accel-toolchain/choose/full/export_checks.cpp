// Exports of ours that are for another choice.
#include "choose/full/further_checks.h"

namespace accel {

// The build tools in this shell still follow them. An error only where a build is about to start.
Findings check_exports(const Request& request, const Plan& plan) {
  Findings findings;
  if (!request.exports || request.exports->will_be_replaced) return findings;
  const EarlierExports& exports = *request.exports;
  string stale;
  if (plan.torch.is_known() && !exports.torch.empty() && exports.torch != plan.torch->version.text) {
    stale = format("torch {}, and the torch is now {}", {exports.torch, plan.torch->version.text});
  }
  if (plan.build && !exports.compiler.empty() && exports.compiler != plan.build->toolkit.driver().path) {
    stale = format("{}, and the choice is now {}", {exports.compiler, plan.build->toolkit.driver().path});
  }
  if (stale.empty()) return findings;
  Fix fix = advice("Run this outside that exec, or give both the same options");
  if (!exports.is_exec) {
    fix = command_fix("Take them out", {exports.helper, "env", "--undo"});
    fix.remedies[0].evaluates_output = true;
  }
  findings.add(request.is_configuring() ? Severity::error : Severity::warning, Code::exports_stale,
               "the environment holds our exports for " + stale, fix);
  return findings;
}

}  // namespace accel
