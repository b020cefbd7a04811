// From the command line, CMake's variables and the environment to one checked request.
#pragma once

#include "base/secrets.h"
#include "base/text.h"
#include "cli/option_values.h"
#include "model/request.h"

namespace accel {

// Also configures the system. Throws a UsageError for a value that makes no sense.
Request read_request(System& system, const Arguments& arguments);

// Sets the system's deadline, shell and root.
void configure_system(System& system, const Arguments& arguments);

// Throws a UsageError unless the word is one architecture of some vendor.
void require_architecture(const string& word);

// Changes the request by the options that are given.
void read_options(const System& system, const Arguments& arguments, Request& request);

// Those that bear on a build. One that is not known to be harmless keeps only its name.
StringMap build_variables(const StringMap& environment);

// For the running system's environment and arguments.
Secrets secrets_of(const StringMap& environment, const Strings& arguments);
// For CMake's variables, and for a saved machine.
void add_secrets(const Request& request, Secrets& secrets);

}  // namespace accel
