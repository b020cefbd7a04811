// Which Python's torch counts.
#pragma once

#include "model/request.h"
#include "probe/probe.h"

namespace accel {

// The named one, else that of the command to be run, the active environment's, that of the environment which holds
// the helper, or the first on PATH.
optional<Path> find_interpreter(Probe& probe, const Request& request);

// Where the active environments' and PATH's would be.
Paths default_interpreters(Probe& probe, const Request& request);
// Where an environment has its interpreter, or would have it.
Path interpreter_in(Probe& probe, const Path& environment);
// The version.py of an environment's torch.
optional<Path> find_installed_torch(Probe& probe, const Path& environment);

}  // namespace accel
