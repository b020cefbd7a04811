// System to Snapshot: gathering the facts that a request needs, and no others.
#pragma once

#include <functional>

#include "model/snapshot.h"
#include "system/system.h"

namespace accel {

enum class Scope {
  toolkits,    // no device tool is started
  build,       // the devices too, where they decide something
  overview,    // every vendor and every device, but a toolkit that cannot be chosen may be only listed
  everything,  // with every toolkit inspected
};

// `with_torch` runs once Python and torch are known, while the toolkits and devices are looked at.
Snapshot probe_machine(const System& system, const Request& request, Scope scope,
                       const std::function<void(const Snapshot&)>& with_torch = {});

// Python, torch and the installers alone. The interpreter is started only if torch or `with_python` calls for it.
Snapshot probe_python_and_torch(const System& system, const Request& request, bool with_python);

}  // namespace accel
