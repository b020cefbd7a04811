// A Python distribution, from the files in its .dist-info.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"

namespace accel {

struct Distribution {
  string name;
  optional<string> version{};
  Strings requirements{};  // as they are written, with their markers
  Strings tags{};
  Paths libraries{};
  Paths sources{};  // those of Python
  bool is_editable = false;

  // name==version
  [[nodiscard]] string pinned() const;
  // Apart from its extras.
  [[nodiscard]] bool requires_package(string_view package) const;
};

// libx.so, libx.so.1.2 and _C.abi3.so.
bool is_library_name(const Platform& platform, string_view path);

// Its name, version, requirements and tags.
Distribution read_metadata(Probe& probe, const Path& metadata_folder);
void add_files(const Platform& platform, const Paths& files, Distribution& distribution);

// Which Python files are looked into for a build record.
enum class Searched { version_files, all };
// By metadata folder; absent for one without a RECORD.
using FileLists = std::map<Path, Probed<Paths>>;
// The libraries of each, and the Python files that may hold a build record. Python reads them, many in one run.
FileLists list_files(Probe& probe, const Snapshot& snapshot, const Paths& metadata_folders, Searched searched);

}  // namespace accel
