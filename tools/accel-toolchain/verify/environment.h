// Verifying several targets, or all that is installed.
#pragma once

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

}  // namespace accel
