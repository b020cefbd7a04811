// Adding to Visual Studio.
#pragma once

#include "model/fix.h"
#include "model/snapshot.h"
#include "msvc/toolset.h"

namespace accel {

// The newest toolset that this toolkit takes.
Fix install_toolset_fix(const Snapshot& snapshot, const Toolkit& toolkit);
Fix install_sdk_fix(const Snapshot& snapshot, const Toolset& toolset);

}  // namespace accel
