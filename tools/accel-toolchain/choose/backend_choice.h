// Which vendor a build is for.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

// Nothing if none can be named.
optional<Backend> choose_backend(const Machine& machine, Findings& findings);

}  // namespace accel
