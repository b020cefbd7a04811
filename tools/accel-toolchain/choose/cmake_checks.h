// What can go wrong only while a project is being configured.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

// What a build folder remembers of its compilers and its torch, by the names of its cache variables.
StringMap settled_choice(const Plan& plan);

Findings check_configuration(const Machine& machine, const Plan& plan, const BuildSettings& settings,
                             const optional<string>& variant);

}  // namespace accel
