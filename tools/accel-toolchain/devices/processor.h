// The host processor and the system around it.
#pragma once

#include "base/text.h"

namespace accel {

// The kernel's flags, as /proc/cpuinfo spells them.
Words processor_flags();

// What a report says of the machine: OS, kernel, CPU, hypervisor and the open-file limit.
Table describe_system();

}  // namespace accel
