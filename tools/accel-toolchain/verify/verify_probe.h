// The part of verifying that looks at the machine.
#pragma once

#include "binaries/process_image.h"
#include "system/system.h"
#include "verify/environment.h"
#include "verify/native_code.h"
#include "verify/verification.h"

namespace accel {

// With no name, torch and each installed package that has code for it or for a GPU.
// With a module, which goes with a single name, its import is tried too.
EnvironmentVerification verify(System& system, const Request& request, const Strings& names,
                               const optional<string>& module);

Comparison try_import(const System& system, const Machine& machine, const Inspection& inspection, const string& module);

// Whether a library of it links torch or a vendor's runtime, or holds device code. Only headers are read.
bool has_accelerator_code(const System& system, const Target& target);

// Whether it is loaded after torch, and so finds all that torch has loaded.
bool follows_torch(const System& system, const Target& target);

// `process` is the one that would load it, and is not changed. `unpacked_folder` is a wheel's.
Inspection inspect_target(const System& system, const Machine& machine, const Target& target,
                          const ProcessImage& process, const Path& unpacked_folder);

}  // namespace accel
