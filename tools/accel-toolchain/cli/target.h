// Finding the version and build record of something that was built, without loading it.
#pragma once

#include "decide/verify.h"

namespace accel {

// `name` is a wheel, a binary, a folder, or the name of an installed distribution or top-level package.
Target read_target(const string& name, const Python& python);

}  // namespace accel
