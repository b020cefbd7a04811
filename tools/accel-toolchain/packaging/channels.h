// A project's version without its variant, on each channel.
#pragma once

#include "base/pep440.h"
#include "system/system.h"

namespace accel {

enum class Channel { release, nightly, test };
// In the order of the enum.
Strings channel_names();

// Without a base, the version comes from the source folder's git tags, or from PKG-INFO in an sdist.
PackageVersion channel_version(const System& system, const Path& source, Channel channel,
                               const optional<PackageVersion>& base);

}  // namespace accel
