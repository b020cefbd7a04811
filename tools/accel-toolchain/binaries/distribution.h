// A Python distribution, from the files in its .dist-info.
#pragma once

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
// Adds its files, from lines of RECORD such as:  package/_C.so,sha256=AbC,1024
void read_file_list(Probe& probe, const Path& metadata_folder, Distribution& distribution);

}  // namespace accel
