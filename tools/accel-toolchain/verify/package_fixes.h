// The ways to make one package load.
#pragma once

#include "binaries/target.h"
#include "model/fix.h"

namespace accel {

// For one that was built for another torch: its release for this torch, the torch that it wants, or a new build.
Fix match_torch(const Target& target, const Snapshot& snapshot);

// For one whose build cannot work here, whatever the torch.
Fix rebuild_package(const Target& target);

// For one with a damaged file.
Fix restore_package(const Target& target, const Snapshot& snapshot);

// Such as torch==2.8.0, from its record or else its pin; nothing if the installed torch meets that.
optional<string> wanted_torch(const Target& target, const Snapshot& snapshot);

// A requirement that gets the installer past the installed release. Nothing if it could not tell which one fits.
optional<string> release_for_this_torch(const Target& target, const Snapshot& snapshot);
Fix install_for_this_torch(Strings requirements, const Snapshot& snapshot);

}  // namespace accel
