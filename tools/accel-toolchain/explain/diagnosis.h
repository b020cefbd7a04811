// From the matches in a log to findings. A cause is blamed only if the machine bears it out.
#pragma once

#include "explain/log_scanner.h"
#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

// What the launcher can try for a step that has failed.
struct Cure {
  enum class Kind { header, library, standard, architectures };
  Kind kind = Kind::header;
  string subject{};  // the header as it is included, or the library by our name for it
};

struct Diagnosis {
  Finding finding;
  optional<Cure> cure{};
};

using Diagnoses = std::vector<Diagnosis>;

// The machine on which a log is judged.
struct Circumstances {
  const Machine& machine;
  const Plan& plan;
  bool had_our_settings = false;   // the build ran under exec
  Strings command_with_install{};  // that exec again, if it was not allowed to fetch
  bool is_of_import = false;       // and not of a build
  // These three are looked up on a live machine, for what the log names.
  Findings loading{};
  Strings absent_modules{};
  bool lacks_ninja = false;
};

// The confirmed causes, in the order of the log.
Diagnoses diagnose(const Matches& matches, const Circumstances& circumstances);

// Those as errors. Without one, the first error of the log.
Findings explain(const Matches& matches, const Circumstances& circumstances);

// For a machine that has had a trial compile.
Findings explain_trial(const Machine& machine, const Plan& plan);

Fix build_tools_fix(const Circumstances& circumstances, const Strings& requirements);

// What a machine must be asked, for these matches to be confirmed.
struct Questions {
  Strings libraries;
  Strings modules;
  optional<string> target;  // the library or package that failed to load or to run
  bool is_about_running = false;
};

Questions questions_for(const Matches& matches);

}  // namespace accel
