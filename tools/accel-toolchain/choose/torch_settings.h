// What makes a build take the chosen torch, and no objects that were made for another.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

// `settings` has its tree's folder and its choice's id.
void add_torch_settings(const Machine& machine, const Plan& plan, BuildSettings& settings);

}  // namespace accel
