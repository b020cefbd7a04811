// Gathering the facts that a request needs, and no others.
#pragma once

#include "decide/facts.h"

namespace accel {

// Python, torch and the installers. The interpreter is started only if torch or `with_python` calls for it.
Facts survey_torch(const Request& request, bool with_python);

enum class Scope {
  toolkits,    // no device tool is started
  build,       // the devices too, where they decide something
  everything,  // every vendor and every device
};

Facts survey(const Request& request, Scope scope);

}  // namespace accel
