// Finding every Visual Studio, its toolsets and the Windows SDK. No developer prompt is needed, and no compiler is run.
#pragma once

#include "model/snapshot.h"
#include "system/system.h"

namespace accel {

void probe_visual_studio(const System& system, const Request& request, Snapshot& snapshot);

// The name and the version, from what follows "expected " in a check of yvals_core.h:
//   _EMIT_STL_ERROR(STL1002, "Unexpected compiler version, expected CUDA 12.4 or newer.");
void parse_oldest_compiler(string_view text, StringMap& oldest);

}  // namespace accel
