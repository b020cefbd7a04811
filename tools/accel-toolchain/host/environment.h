// The environment, the programs on PATH, and where the system's own folders are.
#pragma once

#include "base/text.h"

namespace accel::host {

const Table& environment();

// PATH without empty and relative entries, which would run whatever lies in the working folder.
const Words& path_folders();
// The first program of that name on PATH, then in these system folders; empty without one.
string find_program(View name, const Words& system_folders = {});
// A program as a user names one: by path, or by name on PATH. One that is not found stays as given.
string named_program(const string& name);

// Moves the built-in places beneath a folder.
void set_system_root(const string& folder);
// Empty on the real system.
const string& system_root();
string system_path(View path);

}  // namespace accel::host
