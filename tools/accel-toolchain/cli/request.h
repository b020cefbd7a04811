// From the command line, CMake's variables and the environment to one checked request.
#pragma once

#include "base/request.h"
#include "cli/arguments.h"

namespace accel {

// An option's value: the flag beats CMake's variable, which beats the environment's.
Given option_value(const Arguments& arguments, const string& option);

// Also sets the host's deadline and system root. Throws a UsageError for a value that makes no sense.
Request make_request(const Arguments& arguments);

// The value, in lower case, if it is one of the choices or empty.
string one_of(const Given& given, const Words& choices);
// The entries of a list, within the limit.
Words bounded_list(const Given& given);

}  // namespace accel
