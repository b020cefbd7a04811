// Whether a library that lies apart from a toolkit can be used with it.
#pragma once

#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {

// Nothing unless the build is for another processor than this file. Worded to follow the file's name.
optional<string> wrong_processor(Probe& probe, const Request& request, const Path& file);

// Nothing unless the library shows that it is for another major of the runtime. Worded likewise.
optional<string> wrong_major(Probe& probe, const Vendor& vendor, const Toolkit& toolkit, const Library& library);

}  // namespace accel
