// Finding a toolkit's libraries.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {

// In a folder of the store, whether or not that is a whole entry yet.
optional<Library> library_in_entry(Probe& probe, const Vendor& vendor, const KnownLibrary& known, const Path& entry);

// Those that the request or torch needs or asks about, and that are there with their headers.
void add_libraries(Probe& probe, const Vendor& vendor, const Request& request, const Snapshot& snapshot,
                   Toolkit& toolkit);

}  // namespace accel
