#pragma once

#include "model/plan.h"

namespace accel {

// settings.cmake: the results, and calls of the functions in cmake/detail/apply.cmake.
string cmake_settings(const Request& request, const Plan& plan);

}  // namespace accel
