// From a verdict to the settings that make other tools follow it.
#pragma once

#include "decide/verdict.h"

namespace accel {

// Generated links and files go beneath `folder`. What stands in the way is added to the verdict's findings.
Steering steer(const Request& request, const Facts& facts, const string& folder, Verdict& verdict);

// What a build folder remembers of its compilers and its torch, to notice when the choice moves on.
Table settled_choice(const Facts& facts, const Verdict& verdict);

}  // namespace accel
