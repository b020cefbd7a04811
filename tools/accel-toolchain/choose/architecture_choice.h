// Which architectures a build is for.
#pragma once

#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

Architectures choose_architectures(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit,
                                   Findings& findings);

}  // namespace accel
