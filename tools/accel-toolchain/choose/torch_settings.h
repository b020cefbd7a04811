// What makes a build take the chosen torch, and no objects that were made for another.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

// `settings` has its tree's folder and its choice's id.
void add_torch_settings(const Machine& machine, const Plan& plan, BuildSettings& settings);

// Beside a TorchConfig.cmake of ours, this file has the folder of the torch that it stands for.
constexpr const char* torch_pointer_file = "accel-torch.txt";

}  // namespace accel
