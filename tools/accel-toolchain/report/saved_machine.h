// A machine in a file, for --save, --replay and compare. docs/saved-machines.md specifies it.
//   {"kind": "accel-toolchain machine", "format": 1, "request": {...}, "snapshot": {"torch": {"absent": ""}, ...}}
#pragma once

#include "model/snapshot.h"
#include "system/system.h"

namespace accel {

constexpr Integer saved_machine_format = 1;

string saved_machine_text(Machine machine, const Secrets& secrets);
// Throws a Failure that starts with the name.
Machine parse_saved_machine(string_view text, const string& name);

// A folder, or a path that ends in `/`, gets <host name>.json. For both functions, `-` is the standard stream.
void save_machine(System& system, const Machine& machine, const Path& path);
Machine load_machine(System& system, const Path& path);

}  // namespace accel
