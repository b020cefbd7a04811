// The processor's features on Windows, which lists them in no file.
#pragma once

#include "base/text.h"

namespace accel {

// Those that programs can use, by the names in Linux's /proc/cpuinfo.
Strings windows_processor_flags();

}  // namespace accel
