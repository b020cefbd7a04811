// Which Python's torch counts.
#pragma once

#include "model/request.h"
#include "model/snapshot.h"
#include "model/torch.h"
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

// `packages` are located, never imported. Absent without an interpreter, and with a reason for a broken one.
Probed<Python> ask_python(Probe& probe, const optional<Path>& interpreter, const Strings& packages,
                          const StringMap& environment_changes = {});

// The frontend whose temporary environment the path lies in.
optional<Frontend> frontend_of(string_view path);

}  // namespace accel
