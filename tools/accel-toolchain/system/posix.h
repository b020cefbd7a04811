// The system interface on Linux and macOS. One file each holds its identity and console, reading,
// writing, and its processes.
#pragma once

#include <fcntl.h>
#include <unistd.h>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>

#include "system/supervisor.h"

namespace accel {

inline std::error_code last_error() { return {errno, std::generic_category()}; }

template <class Value>
Probed<Value> failed_read(const std::error_code& error) {
  // A path through a file, a loop of links and an impossible name all lead to nothing.
  const int code = error.value();
  if (code == ENOENT || code == ENOTDIR || code == ELOOP || code == ENAMETOOLONG) return Absent{"does not exist"};
  return Unknown{format("cannot be read ({})", {error.message()}), code == EACCES || code == EPERM};
}

struct OpenFile {
  explicit OpenFile(const Path& path) : descriptor(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (descriptor >= 0) close(descriptor);
  }

  const int descriptor;
};

// Closes the descriptor too.
std::error_code write_whole(int descriptor, string_view text);

// The programs that are running, so that none outlives the helper.
struct ChildRegistry {
  std::mutex mutex;  // held while one starts, so that none can start unseen by the signal thread
  std::vector<int> process_groups;
  // Called under the mutex with each signal that would end the helper. It goes on if this returns true.
  std::function<bool(int)> on_signal = [](int /*signal_number*/) { return false; };
  sigset_t original_signal_mask{};

  void kill_all() const {
    for (const int group : process_groups) {
      if (group != 0) kill(-group, SIGKILL);
    }
  }
};

class PosixSystem : public System {
 public:
  explicit PosixSystem(const char* name_it_was_started_by);

  [[nodiscard]] SystemIdentity identity() const override;
  [[nodiscard]] Path own_path() const override;

  [[nodiscard]] Probed<FileType> file_type(const Path& path) const override;
  [[nodiscard]] Probed<bool> permits(const Path& path, Access access) const override;
  [[nodiscard]] Probed<Strings> list_folder(const Path& path) const override;
  Probed<size_t> read_blocks(const Path& path, const std::function<bool(string_view)>& take) const override;
  [[nodiscard]] Probed<Path> real_path(const Path& path) const override;
  [[nodiscard]] Path temporary_folder() const override;
  [[nodiscard]] Paths cache_folders() const override;
  [[nodiscard]] Path data_folder() const override;
  [[nodiscard]] Probed<bool> is_trusted(const Path& folder) const override;
  [[nodiscard]] bool can_be_private(const Path& folder) const override;

  void write_file(const Path& path, string_view text) override;
  void write_named_file(const Path& path, string_view text) override;
  void write_script(const Path& path, string_view command_line) override;
  void write_link(const Path& path, const Path& target) override;
  void make_private_folder(const Path& path) override;

  [[nodiscard]] ProcessResult run(const Command& command) const override;
  string exec(const Strings& words, const EnvironmentChanges& changes) override;

  void write_stream(Stream stream, string_view text) const override;
  bool flush_output() override;
  [[nodiscard]] bool is_terminal(Stream stream) const override;

 protected:
  void write_with_mode(const Path& path, string_view text, unsigned mode);

  std::shared_ptr<ChildRegistry> children_;  // the signal thread outlives this object

 private:
  [[nodiscard]] Path current_folder() const override;
  [[nodiscard]] void* load_function(const char* library, const char* name) const override;
  void kill_children_on_signal();

  void write_in_place(const Path& path, string_view text) const;

  string started_as_;
  mutable Supervisor supervisor_;
};

}  // namespace accel
