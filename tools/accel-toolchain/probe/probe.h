// Looking at the machine for one purpose, such as inspecting one toolkit.
//
// Most questions have plain answers here, so that probes stay readable. Whatever could not be found out on the way,
// such as a folder without permission or a tool that timed out, is kept as the probe's doubt. A caller that finds
// nothing asks for it, to tell "absent" from "unknown".
#pragma once

#include "system/system.h"

namespace accel {

// Each thread needs one of its own.
class Probe {
 public:
  explicit Probe(const System& looked_at) : system(looked_at), platform(looked_at.platform()) {}

  const System& system;
  const Platform& platform;
  Paths toolkit_folders;  // of the programs of the toolkit that is meant, for a device probe

  // The first thing that could not be found out.
  [[nodiscard]] const optional<string>& doubt() const { return doubt_; }

  [[nodiscard]] optional<string> variable(const string& name) const;

  bool exists(const Path& path);
  bool is_folder(const Path& path);
  bool is_program(const Path& path);
  Strings list_folder(const Path& path);
  // With the folder's links resolved but the name kept: programs may go by the name they were started under.
  [[nodiscard]] Path real_folder_path(const Path& path) const;

  // What exists beneath the literal `folder` for each wildcard pattern in turn, highest version first.
  Paths find_paths(const Path& folder, const Strings& patterns);
  optional<Path> find_path(const Path& folder, const Strings& patterns);
  // The first match in any of the folders.
  optional<Path> find_path_in(const Paths& folders, const Strings& patterns);

  // The same for built-in places, which --fs-root moves.
  Paths find_system_paths(const Strings& patterns);
  bool system_path_exists(string_view path);
  string read_system_file(string_view path);

  // A whole text file, without a byte-order mark.
  Probed<string> read_text(const Path& path);
  // The start of a file that may be long; empty if it cannot be read.
  string read_head(const Path& path);
  // The same for the first file that a pattern finds.
  string read_first(const Path& folder, const Strings& patterns);
  // Shows `accept` the `length` bytes after each `marker` in a file of any size, until it returns true.
  bool scan_file(const Path& path, string_view marker, size_t length, const std::function<bool(string_view)>& accept);

  // The first program of that name on PATH, then in these built-in folders.
  optional<Path> find_program(string_view name, const Strings& system_folders = {});
  // A program as a user names one: by path, or by name on PATH. One that is not found stays as it is given.
  Path named_program(const string& name);
  ProcessResult run(const Command& command);

 private:
  void add_doubt(const Path& subject, const string& problem);
  optional<FileType> type_of(const Path& path);
  void expand(const Path& folder, string_view pattern, Paths& found);

  optional<string> doubt_;
};

}  // namespace accel
