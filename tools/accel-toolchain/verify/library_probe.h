// Reading a target's libraries.
#pragma once

#include "binaries/process_image.h"
#include "verify/native_code.h"

namespace accel {

// Whether a library of it links torch or a vendor's runtime, or holds device code. Only headers are read.
bool has_accelerator_code(const System& system, const Target& target);

// Whether it is loaded after torch, and so finds all that torch has loaded.
bool follows_torch(const System& system, const Target& target);

// `process` is the one that would load it, and is not changed. `unpacked_folder` is a wheel's.
Inspection inspect_target(const System& system, const Machine& machine, const Target& target,
                          const ProcessImage& process, const Path& unpacked_folder);

}  // namespace accel
