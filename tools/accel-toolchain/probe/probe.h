// Looking at the machine.
//
// Questions have plain answers here, so that probes stay readable. One that goes unanswered, as for a folder without
// permission or a tool that timed out, throws an Unanswered. It ends the command unless `examine` makes it an unknown
// fact. Either way the System keeps its reason, so that it is said.
#pragma once

#include "system/system.h"

namespace accel {

class Probe {
 public:
  explicit Probe(const System& looked_at) : system(looked_at), platform(looked_at.platform()) {}

  const System& system;
  const Platform& platform;
  bool spares_hooks = false;  // Python is asked without running what packages have put into its start
  Paths toolkit_folders;      // of the programs of the toolkit that is meant, for a device probe

  // For places that may be other users', such as the folders on PATH. What is closed there counts as absent, as it does
  // for every program that this user runs.
  [[nodiscard]] Probe skipping_closed() const;
  // For details on which no verdict rests. Whatever goes unanswered counts as absent.
  [[nodiscard]] Probe skipping_unanswered() const;

  [[nodiscard]] optional<string> variable(const string& name) const;

  // Links are followed.
  optional<FileType> type_of(const Path& path);
  bool exists(const Path& path);
  bool is_folder(const Path& path);
  bool is_program(const Path& path);
  bool permits(const Path& path, Access access);
  // Whether nobody but this user and root can change the folder, or put another in its place.
  bool is_trusted(const Path& folder);
  Strings list_folder(const Path& path);
  // With every link resolved; the absolute path for one that does not exist.
  Path real_path(const Path& path);
  // With the folder's links resolved but the name kept: programs may go by the name they were started under.
  Path real_folder_path(const Path& path);

  // What exists beneath the literal `folder` for each wildcard pattern in turn, highest version first.
  Paths find_paths(const Path& folder, const Strings& patterns);
  optional<Path> find_path(const Path& folder, const Strings& patterns);
  // The first match in any of the folders.
  optional<Path> find_path_in(const Paths& folders, const Strings& patterns);

  // The same for built-in places, which --fs-root moves.
  Paths find_system_paths(const Strings& patterns);
  bool system_path_exists(string_view path);
  string read_system_file(string_view path);

  // Hands over block after block until `take` returns false. Returns whether the file is there.
  bool read_blocks(const Path& path, const std::function<bool(string_view)>& take);
  // For reading at any place. Absent unless it is a regular file.
  Probed<std::shared_ptr<const ByteSource>> open_bytes(const Path& path);
  // A whole text file, without a byte-order mark.
  optional<string> read_text(const Path& path);
  // The start of a file that may be long; empty if there is none.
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
  enum class Skips { nothing, closed, unanswered };

  struct Question;
  template <class Value>
  Probed<Value> answered(const Question& question, Probed<Value> answer);
  // Returns only if this probe skips that.
  void give_up(const Path& subject, const string& problem, bool is_denied = false);
  void expand(const Path& folder, string_view pattern, Paths& found);

  Skips skips_ = Skips::nothing;
};

// Runs `look`, and gives the reason if a question in it went unanswered.
[[nodiscard]] optional<string> unanswered_in(const std::function<void()>& look);

// The fact that `look` finds, which is unknown if a question in it went unanswered.
template <class Value, class Look>
Probed<Value> examine(const Look& look) {
  Probed<Value> fact;
  if (const optional<string> reason = unanswered_in([&] { fact = look(); })) return Unknown{*reason};
  return fact;
}

}  // namespace accel
