#pragma once

#include "probe/probe.h"

namespace accel {

// The kernel's names for the processor's features, from a line of /proc/cpuinfo:  flags : sse4_2 avx2
Strings processor_flags(Probe& probe);

}  // namespace accel
