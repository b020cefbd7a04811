// A change to a compiler's command line that cures its failure.
#pragma once

#include "explain/diagnosis.h"
#include "watch/step.h"

namespace accel {

struct StepEdit {
  string description;    // worded to stand before "for k.cu"
  StringMap replaced{};  // by nothing, if the value is empty
  Strings added{};
  // Another step is sure to fail in the same way if it has all these words, and its source has this line.
  Strings telling_words{};
  string telling_line{};
  bool depends_on_flags_alone = false;  // so that it needs no such line
};

// Nothing if this machine has no cure. `folder` is the launcher's own.
optional<StepEdit> make_edit(System& system, const Cure& cure, const Step& step, const Plan& plan, const Path& folder);

// The line by which the step's source led to the first error in this output, if it is an #include.
string include_that_failed(const System& system, const Step& step, string_view output);

bool is_sure_to_need(const System& system, const Step& step, const StepEdit& edit);
Strings edited(const Strings& words, const StepEdit& edit);

// The standard that the step asks for, as in -std=c++17; the compilers' default without one.
string standard_flag(const Strings& words);

Json edit_json(const StepEdit& edit);
StepEdit read_edit(const Json& json);

}  // namespace accel
