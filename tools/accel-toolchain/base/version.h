#pragma once

#include "base/text.h"

namespace accel {

// The first three numbers of a dotted version. A number that is not there is -1.
struct Version {
  long major = -1;
  long minor = -1;
  long patch = -1;

  Version() = default;
  // Reads as far as the text is numbers and dots: "8.2.RC1" is 8.2.
  explicit Version(View text);

  [[nodiscard]] bool known() const { return major >= 0; }
  // "12.1", or "12" without a minor.
  [[nodiscard]] string release() const;
  [[nodiscard]] string text() const;
  // Negative, zero or positive, judged by the numbers that `wanted` has.
  [[nodiscard]] int compare(const Version& wanted) const;
};

}  // namespace accel
