// Which of the environment's variables a request holds, and what of them is secret.
#pragma once

#include "base/secrets.h"
#include "model/request.h"

namespace accel {

// Those that bear on a build. One that is not known to be harmless keeps only its name.
StringMap build_variables(const StringMap& environment);

// For the running system's environment and arguments.
Secrets secrets_of(const StringMap& environment, const Strings& arguments);
// For CMake's variables, and for a saved machine.
void add_secrets(const Request& request, Secrets& secrets);

}  // namespace accel
