#pragma once

#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

// Reduces a failed trial compile to its cause.
Findings explain_trial(const Vendor& vendor, const Build& build, const TrialResult& trial);

}  // namespace accel
