// One setting for ccache and its like, whichever tool builds.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

// `settings` has its tree's folder, and the toolkit's own settings.
void add_launcher_settings(const Machine& machine, const Plan& plan, BuildSettings& settings, Findings& findings);

}  // namespace accel
