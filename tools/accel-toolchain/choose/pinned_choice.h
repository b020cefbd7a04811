// A pin binds: its toolkit is used or it is an error, and nothing else is tried.
#pragma once

#include "choose/ranking.h"

namespace accel {

// The search must have a pin. Null if that leads to nothing usable.
const Assessment* follow_pins(const Ranking& ranking, Findings& findings);

}  // namespace accel
