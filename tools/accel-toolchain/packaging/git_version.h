// A package's version from its git tags, by setuptools-scm's rules.
#pragma once

#include "base/pep440.h"

namespace accel {

// From `git describe --tags --long --dirty`:  name-1.2.0-3-gabc123-dirty
// `date` marks a dirty tree. Nothing if the tag is no version.
optional<PackageVersion> version_from_git(string_view description, string_view date);

}  // namespace accel
