// A library that only lets a build link, made from the header that declares its functions.
#pragma once

#include "model/plan.h"
#include "system/system.h"

namespace accel {

// Unless the file is there. Throws a Failure if the compiler fails.
void make_stub_library(System& system, const StubLibrary& stub);

}  // namespace accel
