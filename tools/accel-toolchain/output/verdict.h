// The plan's verdict, for people and for CMake.
#pragma once

#include "model/plan.h"
#include "output/findings_text.h"

namespace accel {

// The choice and the losers, without the findings.
string choice_text(const Plan& plan, bool colour);
string verdict_text(const Plan& plan, bool colour);

// As CMake spells them.
Strings architecture_spellings(const Plan& plan);

// settings.cmake: the results, and calls of the functions in cmake/detail/apply.cmake.
string cmake_settings(const Request& request, const Plan& plan);

}  // namespace accel
