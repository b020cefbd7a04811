// One fuzz target for each parser. Each throws if what it gets back breaks a promise.
#pragma once

#include "base/text.h"

namespace accel {

struct FuzzTarget {
  const char* name;
  void (*run)(string_view input);
  Strings seeds;  // written by hand; the unit tests mutate them too
};

const std::vector<FuzzTarget>& fuzz_targets();

}  // namespace accel
