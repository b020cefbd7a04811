// Windows stops at paths of 260 characters, unless it has been told otherwise.
#pragma once

#include "model/finding.h"
#include "model/snapshot.h"

namespace accel {

// A warning, since the project's own names decide.
Findings check_path_length(const Machine& machine);

}  // namespace accel
