// Finding the files, version and build record of something that was built, without loading it.
#pragma once

#include "binaries/distribution.h"
#include "model/snapshot.h"
#include "record/build_record.h"

namespace accel {

enum class TargetKind { installed, wheel, file };

// A package, wheel or binary, as far as it could be read.
struct Target {
  string name;
  TargetKind kind = TargetKind::file;
  Distribution package{};
  BuildRecord record{};                      // empty if it has none
  std::vector<BuildRecord> other_records{};  // those of its other files
  optional<string> problem{};
  optional<string> unknown{};  // why it could not be examined
};

// `name` is a wheel, a binary, a folder, or the name of an installed distribution or top-level package.
// The snapshot has the interpreter. A wheel's libraries are unpacked into `scratch`, if that is given.
Target read_target(Probe& probe, const string& name, const Snapshot& snapshot, const Path& scratch = "");

// For a .dist-info. Of its Python files, only those that are named for a version are searched for a record.
Target read_installed_package(Probe& probe, const Path& metadata_folder, const Probed<Paths>& files,
                              const Snapshot& snapshot);

}  // namespace accel
