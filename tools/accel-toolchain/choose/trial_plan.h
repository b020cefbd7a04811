// What `check --compile` builds and loads.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"
#include "vendors/rules.h"

namespace accel {

// The plan must have a build.
TrialCompile plan_trial(const Machine& machine, const Plan& plan);

}  // namespace accel
