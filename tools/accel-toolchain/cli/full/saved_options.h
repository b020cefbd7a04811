// --save and --replay.
#pragma once

#include "cli/steps.h"

namespace accel {

constexpr Option save_option = {
    "save", "FILE", "also save the request and the machine; a folder gets <host name>.json, and - is stdout"};
constexpr Option replay_option = {"replay", "FILE",
                                  "answer from a saved machine, and look at nothing else; - is stdin"};

// With the options that need no probing applied to it. Any other is a UsageError.
Machine replayed_machine(System& system, const Arguments& arguments);
// For the saved machine with --replay, else for this one. Sets `machine` to that.
Plan plan_or_replay(System& system, const Arguments& arguments, Machine& machine);
// After --save -, all further output goes to stderr.
void save_if_asked(System& system, const Arguments& arguments, const Machine& machine);

}  // namespace accel
