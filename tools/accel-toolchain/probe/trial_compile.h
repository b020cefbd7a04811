#pragma once

#include "model/snapshot.h"
#include "system/system.h"
#include "vendors/rules.h"

namespace accel {

// Its files go into `folder`.
TrialResult run_trial(System& system, const TrialCompile& trial, const Path& folder);

}  // namespace accel
