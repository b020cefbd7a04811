// What `env` and `exec` export is marked, so that it is never taken for the user's own.
//
// Beside each variable X, _ACCEL_SET_X has the value that we gave it, and _ACCEL_WAS_X the one that it had, if any.
#pragma once

#include "base/platform.h"

namespace accel {

// Options of the command line are exported too, as ACCEL_ variables. Those are the user's wishes for that build.
enum class MarkedOptions { stay, go };

// The environment with these variables set and marked.
StringMap with_exports(const Platform& platform, StringMap environment, const StringMap& exports);

// The environment as the user would have it without us. What they have changed since stays.
StringMap without_exports(const Platform& platform, StringMap environment, MarkedOptions options);

// What turns one environment into the other.
EnvironmentChanges changes_between(const StringMap& present, const StringMap& wanted);

}  // namespace accel
