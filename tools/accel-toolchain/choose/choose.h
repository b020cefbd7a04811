// Request and Snapshot to Plan. The code in this folder touches no file, variable or process.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

Plan choose(const Machine& machine);

}  // namespace accel
