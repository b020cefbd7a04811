// What exec has to say once its command has ended.
#pragma once

#include "explain/diagnosis.h"
#include "watch/session.h"

namespace accel {

// Gives the findings for a failure's output, on this machine as it is now.
using LogExplainer = std::function<Findings(string_view output)>;

// The changes that were made, and at most one cause of failure. An error fails a command that has succeeded.
Findings judge_outcome(const System& system, const Session& session, const Circumstances& circumstances,
                       bool has_succeeded, const LogExplainer& explain_log);

}  // namespace accel
