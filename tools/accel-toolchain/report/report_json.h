// The report's content. Its text is drawn from this.
#pragma once

#include "base/json.h"
#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

Json report_json(const Machine& machine, const Plan& plan);

}  // namespace accel
