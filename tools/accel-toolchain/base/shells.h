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

// `percent` is how that sign is kept from starting a variable.
string cmd_assignment(string_view name, string_view value, string_view percent);

struct EnvironmentChanges {
  StringMap set;
  Strings unset{};
};

// For the virtual environment that has its programs in this folder.
string activating_line(Shell shell, const string& folder);

// Runs a command that prints such a script, and evaluates that.
string evaluating_line(Shell shell, string_view command);

}  // namespace accel
