// Device compilers hand paths to a shell unescaped, and so do the build files that torch writes. A store whose path
// would not survive that is reached through a link.
#pragma once

#include "model/plan.h"

namespace accel {

// Each adds the links that it needs to the settings' tree.
Path plain_path(const Platform& platform, const Path& path, BuildSettings& settings);
Build with_plain_paths(const Platform& platform, const Path& store, Build build, BuildSettings& settings);

}  // namespace accel
