// Lines for each shell, in which any text stays text.
#pragma once

#include "base/text.h"

namespace accel {

enum class Shell { posix, powershell, cmd };

// In the order of the enum.
Strings shell_names();

// To be typed or pasted.
string shell_command(Shell shell, const Strings& words);
string set_variable_line(Shell shell, string_view name, string_view value);
string unset_variable_line(Shell shell, string_view name);

// To be evaluated. For cmd it is a batch file, which is not read as typed lines are.
string variables_script(Shell shell, const StringMap& variables);

}  // namespace accel
