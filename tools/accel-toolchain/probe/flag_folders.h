// The folders in the user's flags that hold a runtime's header or library.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {

std::vector<FlagFolder> find_flag_folders(Probe& probe, const Vendor& vendor, const Request& request);

}  // namespace accel
