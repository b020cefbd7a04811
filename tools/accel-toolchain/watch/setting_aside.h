// A framework binds only a build that uses it, and a variable pins only a build that reads it.
#pragma once

#include "model/snapshot.h"
#include "system/system.h"

namespace accel {

// Changes the request only where it would refuse the build, or fetch for it. The snapshot says what was taken out.
void set_aside_unused(const System& system, const Strings& command, Machine& machine);

}  // namespace accel
