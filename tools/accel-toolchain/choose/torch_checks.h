// What is wrong with torch itself, whatever the backend.
#pragma once

#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

Findings check_torch(const Machine& machine);

// For a build for this vendor.
Findings check_plugin(const Snapshot& snapshot, const Vendor& vendor);

}  // namespace accel
