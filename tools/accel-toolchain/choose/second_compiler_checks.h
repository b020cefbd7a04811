// Whether the compiler that the user named in place of a toolkit's own works with that toolkit.
#pragma once

#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

Findings check_second_compiler(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit);

}  // namespace accel
