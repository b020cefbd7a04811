// What a developer prompt would set for the chosen toolset, and what build tools need beside that.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

Findings add_toolset_settings(const Machine& machine, const Plan& plan, BuildSettings& settings);

}  // namespace accel
