// Looking at torch's own loading, and at the wheels around it.
#pragma once

#include "binaries/installed_set.h"
#include "binaries/loader.h"

namespace accel {

// `process` has started Python, and is left with torch imported as far as that can be done.
// `examined` names the packages, besides the vendors' wheels, whose files no other may have overwritten.
Health probe_health(Loader& loader, const Machine& machine, const InstalledSet& installed, ProcessImage& process,
                    const Strings& examined = {});

// The same, into the snapshot.
void add_health(System& system, Machine& machine);

}  // namespace accel
