// Verifying several targets, or all that is installed, and the results for people and as JSON.
#pragma once

#include "output/findings_text.h"
#include "verify/verification.h"

namespace accel {

struct EnvironmentVerification {
  std::vector<Verification> targets;
  // Of the environment as a whole, and of a cause that several targets share.
  Findings common{};
  // The messages of the targets' own findings for those causes.
  Strings explained{};
  // The packages with native code that shows nothing for torch or a GPU, and editable ones with none at hand.
  Strings passed_over{};

  [[nodiscard]] Findings all_findings() const;
};

// `health` are the findings for the environment that no target has.
EnvironmentVerification judge_together(std::vector<Verification> targets, const Findings& health,
                                       const Machine& machine);

string verification_text(const Verification& verification, const TextStyle& style);
Json verification_json(const Verification& verification, const Platform& platform);

// For none or several targets: the shared causes, the answers, and then the other findings.
string verifications_text(const EnvironmentVerification& environment, const TextStyle& style);
Json verifications_json(const EnvironmentVerification& environment, const Platform& platform);

}  // namespace accel
