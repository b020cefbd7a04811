// A build folder keeps the request that it took from the environment, since the shell that re-runs CMake may be
// another. Hints are not kept: unsetting one must be able to end a warning.
#pragma once

#include "model/request.h"

namespace accel {

// Every variable that can be kept; empty for one that is not set.
StringMap request_to_keep(const Request& request);
// Those from CMake's cache that the environment has not replaced.
StringMap kept_variables(const StringMap& cmake, const StringMap& environment);

}  // namespace accel
