// The system interface on Linux and macOS. One file each holds its identity and console, reading,
// writing, and its processes.
#pragma once

#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>

#include "system/supervisor.h"

namespace accel {

inline std::error_code last_error() { return {errno, std::generic_category()}; }

// The programs that are running and the folders that they work in, so that none outlives the helper.
struct ChildRegistry {
  std::mutex mutex;  // held while one starts, so that none can start unseen by the signal thread
  std::vector<int> process_groups;
  Paths scratch_folders;
  int watched = 0;  // the user's own command, which gets the helper's signals
  int witness = 0;  // see was_sent_to_group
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
  [[nodiscard]] bool write_new_file(const Path& path, string_view text) override;
  void write_named_file(const Path& path, string_view text) override;
  void write_script(const Path& path, string_view command_line) override;
  void write_link(const Path& path, const Path& target) override;
  void make_private_folder(const Path& path) override;
  [[nodiscard]] Path make_scratch_folder() override;
  void move(const Path& from, const Path& to) override;
  void remove_folder(const Path& path) noexcept override;
  bool lock(const Path& file, bool wait) override;
  void unlock() noexcept override;
  [[nodiscard]] bool hold(const Path& file) override;
  [[nodiscard]] bool is_held(const Path& file) override;
  [[nodiscard]] Paths running_programs() const override;
  [[nodiscard]] string read_named_file(const Path& path, size_t most) override;

  [[nodiscard]] ProcessResult run(const Command& command) const override;
  string exec(const Strings& words, const EnvironmentChanges& changes) override;

  string exec_watched(const Strings& words, const EnvironmentChanges& changes, string_view if_failed) override;

  void write_stream(Stream stream, string_view text) const override;
  bool flush_output() override;
  [[nodiscard]] bool is_terminal(Stream stream) const override;

 private:
  [[nodiscard]] Path current_folder() const override;
  [[nodiscard]] void* load_function(const char* library, const char* name) const override;
  void kill_children_on_signal();
  void write_with_mode(const Path& path, string_view text, unsigned mode);
  void write_in_place(const Path& path, string_view text) const;

  string started_as_;
  int lock_descriptor_ = -1;
  unsigned mask_before_lock_ = 0;
  mutable Supervisor supervisor_;
  std::shared_ptr<ChildRegistry> children_;  // the signal thread outlives this object
};

}  // namespace accel
