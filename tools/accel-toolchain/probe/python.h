// The interpreter whose packages count, asked once where it would find them.
#pragma once

#include "model/request.h"
#include "model/torch.h"
#include "probe/probe.h"

namespace accel {

// `packages` are located, never imported. Absent without an interpreter, and with a reason for a broken one.
Probed<Python> ask_python(Probe& probe, const optional<Path>& interpreter, const Strings& packages,
                          const StringMap& environment_changes = {});

}  // namespace accel
