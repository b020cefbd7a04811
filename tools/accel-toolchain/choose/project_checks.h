// What a setup.py does that no setting can mend.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

// Warnings, since a script was read and not run.
Findings check_setup_script(const Machine& machine, const Plan& plan);

}  // namespace accel
