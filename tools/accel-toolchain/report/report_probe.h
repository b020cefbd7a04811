// Probing the whole machine, whatever is wrong with it.
#pragma once

#include "probe/machine.h"

namespace accel {

SystemDetails probe_system_details(const System& system);
// Without names, the usual packages are listed. A limit that is passed cuts the snapshot short, and is no failure.
Snapshot probe_for_report(const System& system, const Request& request, Scope scope, const Strings& package_names);

}  // namespace accel
