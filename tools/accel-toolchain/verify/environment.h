// Verifying several targets, or all that is installed, and the results for people and as JSON.
#pragma once

#include "output/findings_text.h"
#include "verify/verification.h"

namespace accel {

struct EnvironmentVerification {
  std::vector<Verification> targets;
  // Of the environment as a whole, and of a cause that several targets share.
  Findings common{};
  // Whether that explains every error of every target.
  bool has_one_cause = false;

  [[nodiscard]] Findings all_findings() const;
};

// `health` are the findings for the environment that no target has.
EnvironmentVerification judge_together(std::vector<Verification> targets, const Findings& health,
                                       const Snapshot& snapshot);

string verification_text(const Verification& verification, const TextStyle& style);
Json verification_json(const Verification& verification, const Platform& platform);

// For none or several targets: a line for each, and then what is wrong.
string verifications_text(const EnvironmentVerification& environment, const TextStyle& style);
Json verifications_json(const EnvironmentVerification& environment, const Platform& platform);

}  // namespace accel
