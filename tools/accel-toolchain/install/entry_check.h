// An install is judged by what it left, and not by its package manager's word alone.
#pragma once

#include "install/order.h"
#include "model/request.h"
#include "system/system.h"

namespace accel {

// Nothing if the folder holds what was ordered, in working order. Throws an Unanswered if that cannot be told.
optional<string> fault_in_entry(const System& system, const Order& order, const Path& folder);

}  // namespace accel
