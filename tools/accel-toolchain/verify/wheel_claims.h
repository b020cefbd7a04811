// What a distribution's metadata says that it needs.
#pragma once

#include "base/full/requirement.h"
#include "binaries/distribution.h"
#include "model/snapshot.h"

namespace accel {

// All the bounds that it sets on another package, where markers have these values.
Requirement bounds_on(const string& name, const Distribution& package, const StringMap& variables);
// Those that hold here. Nothing if there are none.
optional<Requirement> pin_on(const string& name, const Distribution& package, const Snapshot& snapshot);

// As in cp311, or cp313t.
string python_tag(const Python& python);
// A module's name may hold the one Python that imports it:  _C.cpython-311-x86_64-linux-gnu.so
optional<string> python_tag_of_module(const Path& file);

enum class TagFit { fits, needs_newer_libc, other_python, other_platform };

// The best of tags such as cp39-abi3-manylinux_2_28_x86_64 and py2.py3-none-any.
TagFit fit_of_tags(const Strings& tags, const Snapshot& snapshot);

// As in: cp311, x86_64, glibc 2.36
string machine_tags_text(const Snapshot& snapshot);

}  // namespace accel
