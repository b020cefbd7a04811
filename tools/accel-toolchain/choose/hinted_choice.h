// Without a pin: a hint is used if it works, and otherwise the nearest to torch's is, the first in order of place.
#pragma once

#include "choose/ranking.h"

namespace accel {

// Null if no toolkit is usable.
const Assessment* follow_hints(const Ranking& ranking, Findings& findings);

void report_ignored_hint(const Hint& hint, const string& reason, Findings& findings);

}  // namespace accel
