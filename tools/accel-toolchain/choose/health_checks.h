// The findings for torch's own loading.
#pragma once

#include "model/finding.h"
#include "model/snapshot.h"

namespace accel {

// Such as "libx.so needs liby.so.1, which is not found".
string failure_text(const LoadFailure& failure);

Findings check_health(const Machine& machine);

}  // namespace accel
