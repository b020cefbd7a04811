// What is wrong with torch itself, whatever the backend.
#pragma once

#include "model/snapshot.h"

namespace accel {

Findings check_torch(const Machine& machine);

}  // namespace accel
