// A binary names the store in its run path only if it uses a library from there.
#pragma once

#include "watch/step.h"

namespace accel {

// Takes the store out of a link's words and environment. Returns whether it was in them.
bool leave_store_out(const System& system, const Session& session, Strings& words, EnvironmentChanges& changes);

// Whether it links such a library, or names one for opening later.
bool needs_store(const System& system, const Session& session, const Path& file);

}  // namespace accel
