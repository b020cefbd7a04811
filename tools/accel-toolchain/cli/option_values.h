// The values of options, wherever they are given: the command line beats CMake's variables, which beat the environment.
#pragma once

#include "cli/arguments.h"
#include "model/request.h"
#include "system/system.h"

namespace accel {

optional<Setting> option_value(const System& system, const Arguments& arguments, const string& option);
bool is_switched_on(const System& system, const Arguments& arguments, const string& option);

// Each throws a UsageError for a value that makes no sense.
// The value's position among the choices, in any case of letters.
size_t position_among(const Setting& given, const Strings& choices);
bool read_switch(const Setting& given);
// Within the limit on lists.
Strings bounded_list(const optional<Setting>& given);
Strings bounded(Strings entries, const Setting& given);
// As the user would have meant it: no shell expands the ~ in --out=~/x, or takes the quotes out of an env file.
Path typed_path(const System& system, const string& typed);

}  // namespace accel
