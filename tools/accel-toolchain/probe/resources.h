// What a parallel build can use.
#pragma once

#include "model/snapshot.h"
#include "system/system.h"

namespace accel {

// Nothing unless a control group limits the memory.
optional<Resources> probe_resources(const System& system);

}  // namespace accel
