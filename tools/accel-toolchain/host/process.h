// Running outside programs: no shell, the C locale, empty stdin, a deadline and an output cap.
#pragma once

#include "base/text.h"

namespace accel::host {

struct Outcome {
  int status = -1;  // -1 unless the program exited by itself
  string out;
  string err;
  string problem;  // how it failed, quoting it, worded to follow its name; empty after exit status 0

  [[nodiscard]] bool ok() const { return status == 0; }
};

// Compiling, importing and unpacking get a longer default deadline than asking for a version.
enum class Pace { probe, job };

// One deadline for both paces, in place of the defaults.
void set_timeout(double seconds);

// `changes` are environment variables; an empty one is removed. Safe to call from several threads.
// A program that passes a limit is killed with its process group and is not started again;
// `role` tells apart the uses of one program that should not share that fate.
Outcome run(const Words& command, const Table& changes = {}, Pace pace = Pace::probe, View role = "");

// From here on, a signal that ends the helper first kills what it started. Call before any other thread starts.
void kill_children_on_signal();

// Replaces the helper with the command, looked up on PATH. Returns only the reason why it could not.
string become(const Words& command, const Table& changes);

}  // namespace accel::host
