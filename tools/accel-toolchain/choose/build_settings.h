// From a choice to the settings that make other tools follow it.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

// What stands in the way is added to the findings.
BuildSettings make_build_settings(const Machine& machine, const Plan& plan, Findings& findings);

}  // namespace accel
