#pragma once

#include "cli/editions.h"
#include "system/system.h"

namespace accel {

// The whole helper, on any system. Returns the exit status.
int run_program(System& system, const Edition& edition, const Strings& words, string_view version);

}  // namespace accel
