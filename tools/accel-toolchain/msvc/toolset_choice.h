// Which MSVC toolset a toolkit gets. Each sets a limit on the other, and both are read from their headers.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

// Sets the build's host compiler: the pinned one, else the developer prompt's if that fits, else the newest that does.
Findings choose_toolset(const Machine& machine, const VendorSnapshot& own, Build& build);

}  // namespace accel
