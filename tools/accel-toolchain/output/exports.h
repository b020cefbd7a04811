// The build settings for tools that do not use the package: as a shell's environment and as CMake's arguments.
#pragma once

#include "model/plan.h"

namespace accel {

StringMap exported_variables(const Plan& plan);
Strings cmake_arguments(const Plan& plan);

}  // namespace accel
