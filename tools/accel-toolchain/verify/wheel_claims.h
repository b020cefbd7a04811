// What a distribution's metadata says that it needs.
#pragma once

#include "base/full/requirement.h"
#include "binaries/distribution.h"
#include "model/snapshot.h"

namespace accel {

// All the bounds that it sets on another package here. Nothing if it sets none.
optional<Requirement> pin_on(const string& name, const Distribution& package, const Snapshot& snapshot);

// As in cp311, or cp313t.
string python_tag(const Python& python);

enum class TagFit { fits, needs_newer_libc, other_python, other_platform };

// The best of tags such as cp39-abi3-manylinux_2_28_x86_64 and py2.py3-none-any.
TagFit fit_of_tags(const Strings& tags, const Snapshot& snapshot);

// As in: cp311, x86_64, glibc 2.36
string machine_tags_text(const Snapshot& snapshot);

}  // namespace accel
