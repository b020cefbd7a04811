// From the command line, CMake's variables and the environment to one checked request.
#pragma once

#include "cli/option_values.h"

namespace accel {

// Also configures the system. Throws a UsageError for a value that makes no sense.
Request read_request(System& system, const Arguments& arguments);

// Sets the system's deadline, shell and root.
void configure_system(System& system, const Arguments& arguments);

// Throws a UsageError unless the word is one architecture of some vendor.
void require_architecture(const string& word);

// The part of that which needs no probing, and so can be changed for a saved machine.
// `value_of` gives an option's value.
void read_judging_options(const std::function<optional<Setting>(const string&)>& value_of, Request& request);

}  // namespace accel
