// Looking at torch's own loading, and at the wheels around it.
#pragma once

#include "binaries/distribution.h"
#include "binaries/process_image.h"
#include "model/snapshot.h"

namespace accel {

// Whether it is one of the wheels in which a vendor ships its runtime.
bool is_vendors_wheel(string_view name);

// `process` has started Python, and is left with torch imported if that can be done.
// `packages` are held against each other and the vendors' wheels, for files that two of them own.
Health probe_health(LibrarySearch& search, const Machine& machine, ProcessImage& process,
                    std::vector<Distribution> packages = {});

// The same, into the snapshot.
void add_health(const System& system, Machine& machine);

}  // namespace accel
