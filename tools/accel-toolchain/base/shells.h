// Lines for each shell, in which any text stays text.
#pragma once

#include "base/text.h"

namespace accel {

enum class Shell { posix, powershell, cmd };

// In the order of the enum.
Strings shell_names();

// To be typed or pasted.
string shell_command(Shell shell, const Strings& words);
string set_variable_line(Shell shell, string_view variable, string_view value);
string unset_variable_line(Shell shell, string_view variable);

struct EnvironmentChanges {
  StringMap set;
  Strings unset{};
};

// To be evaluated. For cmd it is a batch file, which is not read as typed lines are.
string variables_script(Shell shell, const EnvironmentChanges& changes);

// Runs a command that prints such a script, and evaluates that.
string evaluating_line(Shell shell, string_view command);

}  // namespace accel
