// The part of verifying that looks at the machine.
#pragma once

#include "system/system.h"
#include "verify/environment.h"
#include "verify/verification.h"

namespace accel {

// With no name, torch and each installed package that has code for it or for a GPU.
// With a module, which goes with a single name, its import is tried too.
EnvironmentVerification verify(System& system, const Request& request, const Strings& names,
                               const optional<string>& module);

Comparison try_import(const System& system, const Machine& machine, const Inspection& inspection, const string& module);

}  // namespace accel
