// Comparing Python packages' versions, as PEP 440 defines it.
#pragma once

#include "base/pep440.h"

namespace accel {

// Negative, zero or positive.
int compare_versions(const PackageVersion& left, const PackageVersion& right);

// One clause, such as ==2.6.* or ~=1.4.
struct Specifier {
  string relation;
  string version;

  // A pre-release counts like any other, as it does once it is installed.
  [[nodiscard]] bool admits(string_view candidate) const;
};

optional<Specifier> parse_specifier(string_view text);

}  // namespace accel
