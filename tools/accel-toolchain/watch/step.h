// One run of a compiler, as far as its command line and its source tell.
#pragma once

#include "watch/session.h"

namespace accel {

struct Step {
  Strings words;
  Paths sources{};
  Paths objects{};
  string output{};
  bool compiles_kernel = false;

  // What messages call it.
  [[nodiscard]] string name() const { return base_name(sources.empty() ? output : sources[0]); }
};

Step read_step(const System& system, const Strings& words);

// Whether the build only asks what is there, and so must get the compiler's own answer.
bool is_trial(System& system, const optional<Session>& session, const Step& step);

// A small source with a main(), which no extension has. A build may expect that to fail.
bool is_small_program(const System& system, const Step& step);

}  // namespace accel
