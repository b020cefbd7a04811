// A Python distribution, from the files in its .dist-info.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"

namespace accel {

// Where it could be had again.
enum class Origin { index, conda, elsewhere };

struct Distribution {
  string name;
  optional<string> version{};
  Strings requirements{};  // as they are written, with their markers
  Strings tags{};
  Path metadata_folder{};
  Origin origin = Origin::elsewhere;
  bool is_editable = false;
  Paths libraries{};
  Paths sources{};             // those of Python
  optional<string> unknown{};  // why its files could not be listed

  // name==version
  [[nodiscard]] string pinned() const;
  // Apart from its extras.
  [[nodiscard]] bool requires_package(string_view package) const;
  // With its extras, each by package_key.
  [[nodiscard]] Strings named_packages() const;
};

// libx.so, libx.so.1.2 and _C.abi3.so.
bool is_library_name(const Platform& platform, string_view path);

// All but its files.
Distribution read_metadata(Probe& probe, const Path& metadata_folder);
// The files in its RECORD that lie in site-packages, without headers and compiled Python. Absent if it has no RECORD.
optional<Paths> recorded_files(Probe& probe, const Path& metadata_folder);
void add_files(const Platform& platform, const Paths& files, Distribution& distribution);

}  // namespace accel
