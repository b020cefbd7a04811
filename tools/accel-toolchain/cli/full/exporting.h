// The environment that env prints, and that exec gives its command.
#pragma once

#include "cli/arguments.h"
#include "model/plan.h"
#include "system/system.h"

namespace accel {

// Takes our earlier exports out of this process's environment, and puts the plan's in.
EnvironmentChanges changes_for_build(const System& system, const Arguments& arguments, const Plan& plan);

}  // namespace accel
