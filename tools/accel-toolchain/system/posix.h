// The system interface on Linux and macOS. One file each holds its identity and console, its files, and its processes.
#pragma once

#include <csignal>
#include <mutex>

#include "system/supervisor.h"

namespace accel {

// The programs that are running, so that none outlives the helper.
struct ChildRegistry {
  std::mutex mutex;  // held while one starts, so that none can start unseen by the signal thread
  std::vector<int> process_groups;
  int watched = 0;  // the user's own command, which gets the helper's signals
  sigset_t original_signal_mask{};
};

class PosixSystem : public System {
 public:
  explicit PosixSystem(const char* name_it_was_started_by);

  [[nodiscard]] SystemIdentity identity() const override;
  [[nodiscard]] Path own_path() const override;
  [[nodiscard]] Integer seconds_since_epoch() const override;

  [[nodiscard]] Probed<FileType> file_type(const Path& path) const override;
  [[nodiscard]] Probed<bool> permits(const Path& path, Access access) const override;
  [[nodiscard]] Probed<Strings> list_folder(const Path& path) const override;
  Probed<size_t> read_blocks(const Path& path, const std::function<bool(string_view)>& take) const override;
  [[nodiscard]] Probed<std::shared_ptr<const ByteSource>> open_bytes(const Path& path) const override;
  [[nodiscard]] string demangled(const string& symbol) const override;
  [[nodiscard]] Probed<Path> real_path(const Path& path) const override;
  [[nodiscard]] Path temporary_folder() const override;
  [[nodiscard]] Paths cache_folders() const override;
  [[nodiscard]] Path data_folder() const override;
  [[nodiscard]] Probed<bool> is_trusted(const Path& folder) const override;
  [[nodiscard]] Integer size_in_bytes(const Path& folder) const override;
  [[nodiscard]] optional<Integer> free_bytes(const Path& folder) const override;
  [[nodiscard]] bool can_be_private(const Path& folder) const override;

  void write_file(const Path& path, string_view text) override;
  void write_script(const Path& path, string_view command_line) override;
  void write_link(const Path& path, const Path& target) override;
  void make_private_folder(const Path& path) override;
  [[nodiscard]] Path make_scratch_folder() override;
  void remove_folder(const Path& path) noexcept override;
  bool lock(const Path& file, bool wait) override;
  void unlock() noexcept override;

  [[nodiscard]] ProcessResult run(const Command& command) const override;
  string exec(const Strings& words, const StringMap& environment_changes) override;

  string exec_watched(const Strings& words, const StringMap& environment_changes, string_view if_failed) override;

  void print(Stream stream, string_view text) override;
  bool flush_output() override;
  [[nodiscard]] bool is_terminal(Stream stream) const override;

 private:
  [[nodiscard]] Path current_folder() const override;
  [[nodiscard]] void* load_function(const char* library, const char* name) const override;
  void kill_children_on_signal();
  void write_with_mode(const Path& path, string_view text, unsigned mode);

  string started_as_;
  int lock_descriptor_ = -1;
  unsigned mask_before_lock_ = 0;
  mutable Supervisor supervisor_;
  std::shared_ptr<ChildRegistry> children_;  // the signal thread outlives this object
};

}  // namespace accel
