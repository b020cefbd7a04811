// The part of verifying that looks at the machine.
#pragma once

#include "verify/environment.h"

namespace accel {

// With no name, torch and each installed package that has code for it or for a GPU.
// With a module, which goes with a single name, its import is tried too.
EnvironmentVerification verify(System& system, const Request& request, const Strings& names,
                               const optional<string>& module);

}  // namespace accel
