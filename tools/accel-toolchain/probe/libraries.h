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

// Nothing unless the build is for another processor than this file. Worded to follow the file's name.
optional<string> wrong_processor(Probe& probe, const Request& request, const Path& file);

// Nothing unless the library shows that it is for another major of the runtime. Worded likewise.
optional<string> wrong_major(Probe& probe, const Vendor& vendor, const Toolkit& toolkit, const Library& library);

}  // namespace accel
