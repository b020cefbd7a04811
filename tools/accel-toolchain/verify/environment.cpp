#include "verify/environment.h"

#include <algorithm>
#include "choose/full/further_checks.h"
#include "verify/binary_checks.h"
#include "verify/package_fixes.h"

namespace accel {
namespace {

// An upgrade of torch leaves behind all that was built for the last one.
void share_another_torch(const Snapshot& snapshot, EnvironmentVerification& result) {
  Strings names;
  Strings explained;
  Strings wanted;
  Strings releases;
  Code code = Code::torch_version_mismatch;
  for (const Verification& verification : result.targets) {
    const Finding* error = verification.findings.first_error();
    if (error == nullptr || !means_another_torch(error->code)) continue;
    code = names.empty() || code == error->code ? error->code : Code::torch_version_mismatch;
    names.push_back(verification.target.name);
    for (const Finding& finding : verification.findings.all) {
      if (means_another_torch(finding.code)) explained.push_back(finding.message);
    }
    if (const optional<string> torch = wanted_torch(verification.target, snapshot)) wanted.push_back(*torch);
    add_once(releases, release_for_this_torch(verification.target, snapshot).value_or(""));
  }
  if (names.size() < 2) return;
  append(result.explained, explained);
  if (!snapshot.torch.is_known()) {
    result.common.error(code, format("{} all need torch, and none is installed", {join(names)}),
                        replacement_fix({wanted.empty() ? "torch" : wanted[0]}));
    return;
  }
  Fix fix;
  if (wanted == Strings(names.size(), wanted.empty() ? "" : wanted[0])) fix = replacement_fix({wanted[0]});
  if (releases.size() == names.size()) fix.or_else(install_for_this_torch(releases, snapshot));
  result.common.error(
      code, format("{} were all built for another torch than {}", {join(names), snapshot.torch->version.text}),
      fix.or_else(advice("Mend each as accel-toolchain verify shows when it is given that name")));
}

// One command brings what a vendor publishes, for all that lack some of it.
void share_missing_libraries(const Machine& machine, EnvironmentVerification& result) {
  Strings names;
  Strings explained;
  optional<LoadFailure> all;
  for (const Verification& verification : result.targets) {
    const Finding* error = verification.findings.first_error();
    if (error == nullptr || error->code != Code::library_missing || !verification.lacking) continue;
    const std::vector<LibraryLead>& leads = verification.lacking->leads;
    const auto is_plain = [](const LibraryLead& lead) { return lead.wheel && !lead.wheel_needs_place; };
    if (!std::all_of(leads.begin(), leads.end(), is_plain)) continue;
    names.push_back(verification.target.name);
    explained.push_back(error->message);
    add_missing(*verification.lacking, all);
  }
  if (names.size() < 2) return;
  append(result.explained, explained);
  result.common.error(
      Code::library_missing,
      format("{} need libraries that the loader does not find: {}", {join(names), join(all->missing_libraries)}),
      missing_libraries_fix(machine, *all));
}

}  // namespace

Findings EnvironmentVerification::all_findings() const {
  Findings all = common;
  for (const Verification& verification : targets) all.add(verification.findings);
  return all;
}

EnvironmentVerification judge_together(std::vector<Verification> targets, const Findings& health,
                                       const Machine& machine) {
  EnvironmentVerification result{std::move(targets), health};
  share_another_torch(machine.snapshot, result);
  share_missing_libraries(machine, result);
  return result;
}

}  // namespace accel
