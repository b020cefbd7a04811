// Finding the files, version and build record of something that was built, without loading it.
#pragma once

#include "binaries/installed_set.h"
#include "model/snapshot.h"
#include "record/build_record.h"

namespace accel {

enum class TargetKind { installed, wheel, file };

// A package, wheel or binary, as far as it could be read.
struct Target {
  string name;
  TargetKind kind = TargetKind::file;
  Distribution package{};
  BuildRecord record{};                   // empty if it has none
  std::map<Path, BuildRecord> records{};  // of each file that has one
  Paths lost_files{};                     // that its RECORD lists, and the disk lacks
  optional<string> problem{};
  optional<string> unknown{};  // why it could not be examined
};

// `name` is a wheel, a binary, a folder, or the name of an installed distribution or top-level package.
// The snapshot has the interpreter. A wheel's code is unpacked into `scratch`, if that is given.
Target read_target(Probe& probe, const string& name, const Snapshot& snapshot, const InstalledSet& installed,
                   const Path& scratch = "");

// That which the target names. Its records are not read yet if there is a `scratch`.
void read_wheel_file(Probe& probe, const optional<Path>& interpreter, const Path& scratch, Target& target);

// Beside an unpacked wheel, so that a run path such as $ORIGIN/../other leads where it will once that is installed.
void link_neighbours(System& system, const Path& site, const Path& folder);

// With the files that its RECORD does not list.
Target locate_installed(Probe& probe, const Distribution& package, const Snapshot& snapshot);

// Which Python files are looked into for a build record.
enum class Searched { version_files, all };
void add_records(Probe& probe, Searched searched, Target& target);
// Takes them out of its libraries and sources.
void find_lost_files(Probe& probe, Target& target);

}  // namespace accel
