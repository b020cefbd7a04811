// What a build without isolation needs from the user's own Python, and does not find there.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"

namespace accel {

// Nothing unless the command has --no-build-isolation. Projects list more than they need, so this is for a build that
// has failed, and never stops one.
Findings missing_build_requirements(Probe& probe, const Snapshot& snapshot, const Strings& command);

}  // namespace accel
