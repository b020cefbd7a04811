// Probing devices, kind by kind.
#pragma once

#include "model/device.h"
#include "model/request.h"
#include "system/system.h"

namespace accel {

// Side by side. A kind whose tool comes with its toolkit looks for that in `toolkit_folders` first.
Inventories probe_devices(const System& system, const Strings& kinds, Depth depth, const Paths& toolkit_folders = {});

// The folders of programs that a pinned toolkit has, or the one that a test was built with.
Paths named_toolkit_folders(const Request& request);

}  // namespace accel
