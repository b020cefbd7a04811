// The installed packages that another torch would break.
#pragma once

#include "extras/torch_builds.h"
#include "model/snapshot.h"
#include "system/system.h"

namespace accel {

// Their names. torch's companions are not among them, since they are replaced with it.
Strings packages_to_rebuild(const System& system, const Snapshot& snapshot, const TorchBuild& build);

}  // namespace accel
