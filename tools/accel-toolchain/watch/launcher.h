// The launcher, which stands in front of the compilers.
//
// It changes a step only once that has failed, or is sure to. Its folder lasts, so a build folder that names it also
// builds without exec.
#pragma once

#include "watch/session.h"

namespace accel {

// Writes its scripts, and makes the settings lead through them. Nothing changes where the system cannot run them.
void put_launcher_in_front(System& system, const Machine& machine, Plan& plan);

// Returns the script that starts any compiler through it, for a CMake project; empty where there can be none.
string write_launcher(System& system, const Machine& machine, const Plan& plan);

// Ends as the step did. Returns only the reason why that could not be started.
string launch_step(System& system, const Path& folder, const Strings& words);

// Set for a compiler that the launcher has started, which may start others.
constexpr const char* in_step_variable = "_ACCEL_IN_STEP";

}  // namespace accel
