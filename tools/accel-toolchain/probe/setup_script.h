// The setup.py in the working folder, for a command that may build it. It is read, and never run.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"

namespace accel {

optional<SetupScript> read_setup_script(Probe probe);

}  // namespace accel
