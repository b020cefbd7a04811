// Which C++ compiler a toolkit gets for its host code.
#pragma once

#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

// Sets the build's host compiler: the first that fits, or else the preferred one, with an error.
Findings choose_host_compiler(const Machine& machine, const VendorSnapshot& own, Build& build);

}  // namespace accel
