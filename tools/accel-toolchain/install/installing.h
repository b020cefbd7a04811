// Putting what a verdict lacks into the store. All that is said on the way goes to stderr.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"
#include "system/system.h"

namespace accel {

// Installs these entries, then whatever the verdict turns out to lack once they are there, and leaves the machine
// probed anew. An entry that is there and works is left alone. Returns those that were fetched, or throws a Failure.
Strings install_entries(System& system, Machine& machine, const Strings& names);

struct PlannedInstall {
  string announcement;
  std::vector<Strings> commands;
};
// What install_entries would start with. Nothing is changed.
PlannedInstall plan_install(System& system, const Machine& machine, const Strings& names);

}  // namespace accel
