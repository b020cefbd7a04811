// The steering, as a file for CMake, as CMake's arguments and as a shell's environment.
#pragma once

#include "decide/verdict.h"

namespace accel {

// Calls of the macros in cmake/detail/apply.cmake. `watched` are the paths whose change re-runs CMake.
string cmake_settings(const Request& request, const Facts& facts, const Verdict& verdict, const Steering& steering,
                      const Words& watched);

Words cmake_arguments(const Facts& facts, const Verdict& verdict, const Steering& steering);

Table steered_environment(const Request& request, const Steering& steering);
string shell_exports(const Table& variables);

}  // namespace accel
