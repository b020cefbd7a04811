// System to Snapshot: gathering the facts that a request needs, and no others.
#pragma once

#include <functional>

#include "model/device.h"
#include "model/request.h"
#include "model/snapshot.h"
#include "probe/probe.h"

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
Snapshot probe_python_and_torch(Probe probe, const Request& request, bool with_python);

// Nothing if neither the kernel nor a control group tells the memory.
optional<Resources> probe_resources(const System& system);

// Side by side. A kind whose tool comes with its toolkit looks for that in `toolkit_folders` first.
Inventories probe_devices(const System& system, const Strings& kinds, Depth depth, const Paths& toolkit_folders = {});

// The folders of programs that a pinned toolkit has, or the one that a test was built with.
Paths named_toolkit_folders(const Request& request);

}  // namespace accel
