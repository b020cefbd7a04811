// Fetching wheels with the user's pip or uv. Those get the user's mirrors, proxies and certificates, and none of the
// settings that are meant for the user's own installs, such as constraints or a prefix.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"

namespace accel {

struct WheelInstaller {
  string name;  // "pip" or "uv"
  Path python;  // that the wheels are for
  Command command;

  // Into an entry's site-packages.
  [[nodiscard]] Command fetching(const Strings& wheels, const Store& store, const string& entry) const;
};

// With a Python from 3.<oldest_minor> on.
optional<WheelInstaller> find_wheel_installer(Probe& probe, const Snapshot& snapshot, Integer oldest_minor);

}  // namespace accel
