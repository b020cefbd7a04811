// An install is judged by what it left, and not by its package manager's word alone.
#pragma once

#include "install/install_request.h"
#include "model/request.h"
#include "system/system.h"

namespace accel {

// Nothing if the folder holds what is wanted, and that works. Throws an Unanswered if that cannot be told.
optional<string> fault_in_entry(const System& system, const InstallRequest& wanted, const Path& folder);

}  // namespace accel
