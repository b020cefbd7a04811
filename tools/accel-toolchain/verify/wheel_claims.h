// What a distribution's metadata says that it needs.
#pragma once

#include "binaries/distribution.h"
#include "model/snapshot.h"

namespace accel {

// Its bounds on torch, such as ==2.8.0 or <3,>=2.4. Nothing if it has none, or different ones for different machines.
optional<string> torch_pin(const Distribution& package);

// By the release numbers alone, so that a nightly counts as its release.
bool pin_admits(string_view pin, const Version& torch);

enum class TagFit { fits, needs_newer_libc, other_python, other_platform };

// The best of tags such as cp39-abi3-manylinux_2_28_x86_64 and py2.py3-none-any.
TagFit fit_of_tags(const Strings& tags, const Snapshot& snapshot);

// As in: cp311, x86_64, glibc 2.36
string machine_tags_text(const Snapshot& snapshot);

}  // namespace accel
