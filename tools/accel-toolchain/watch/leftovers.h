// What earlier builds have left that would spoil this one. It is named, and never deleted.
#pragma once

#include "model/plan.h"
#include "watch/project.h"

namespace accel {

Findings find_leftovers(const System& system, const Plan& plan, const ProjectFiles& files);

}  // namespace accel
