// What it means that a library does not load.
#pragma once

#include "model/finding.h"
#include "verify/native_code.h"

namespace accel {

// The codes that all come down to that.
bool means_another_torch(Code code);

// For a library that has a failure.
Finding explain_failure(const Target& target, const NativeLibrary& library, const Snapshot& snapshot);

}  // namespace accel
