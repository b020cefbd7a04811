#include "verify/environment.h"

#include "verify/binary_checks.h"
#include "verify/package_fixes.h"

namespace accel {
namespace {

// An upgrade of torch leaves behind all that was built for the last one.
void find_shared_cause(const Snapshot& snapshot, EnvironmentVerification& result) {
  Strings names;
  Strings wanted;
  bool all_say_which = true;
  bool has_other_errors = false;
  Code code = Code::torch_version_mismatch;
  for (const Verification& verification : result.targets) {
    const Finding* error = verification.findings.first_error();
    if (error == nullptr) continue;
    has_other_errors = has_other_errors || !means_another_torch(error->code);
    if (!means_another_torch(error->code)) continue;
    code = names.empty() || code == error->code ? error->code : Code::torch_version_mismatch;
    names.push_back(verification.target.name);
    const optional<string> torch = wanted_torch(verification.target, snapshot);
    all_say_which = all_say_which && torch;
    add_once(wanted, torch.value_or(""));
  }
  if (names.size() < 2) return;
  result.has_one_cause = !has_other_errors;
  string message = format("{} were all built for another torch than {}", {join(names), snapshot.torch->version.text});
  if (!snapshot.torch.is_known()) message = format("{} all need torch, and none is installed", {join(names)});
  Fix fix;
  if (all_say_which && wanted.size() == 1) fix = replace_torch(wanted[0], snapshot);
  result.common.error(code, message,
                      fix.or_else(advice("Mend each as accel-toolchain verify shows when it is given that name")));
}

}  // namespace

Findings EnvironmentVerification::all_findings() const {
  Findings all = common;
  for (const Verification& verification : targets) all.add(verification.findings);
  return all;
}

EnvironmentVerification judge_together(std::vector<Verification> targets, const Findings& health,
                                       const Snapshot& snapshot) {
  EnvironmentVerification result{std::move(targets), health};
  find_shared_cause(snapshot, result);
  return result;
}

}  // namespace accel
