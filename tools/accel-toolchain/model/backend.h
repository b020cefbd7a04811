#pragma once

#include "base/text.h"

namespace accel {

// What a build is for: the processor, or one of the vendors in vendors/. Not an enum, which each vendor would edit.
struct Backend {
  string name = "cpu";

  static Backend cpu() { return {}; }
  [[nodiscard]] bool is_cpu() const { return name == "cpu"; }
  bool operator==(const Backend& other) const { return name == other.name; }
  bool operator!=(const Backend& other) const { return name != other.name; }
};

}  // namespace accel
