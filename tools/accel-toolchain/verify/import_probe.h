// Trying an import in a child process. It is the one place where a target's code runs.
#pragma once

#include "system/system.h"
#include "verify/verification.h"

namespace accel {

Comparison try_import(const System& system, const Machine& machine, const Inspection& inspection, const string& module);

}  // namespace accel
