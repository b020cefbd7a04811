// The system of the full edition, on Linux and macOS.
#pragma once

#include "system/full/operations.h"
#include "system/posix.h"

namespace accel {

// What a signal that ends the helper must see to. The registry's mutex guards it.
struct Unfinished {
  Paths scratch_folders;
  int watched = 0;  // the user's own command, which gets the helper's signals
  int witness = 0;  // see was_sent_to_group
};

class FullPosixSystem : public PosixSystem, public Operations, public StepOperations {
 public:
  explicit FullPosixSystem(const char* name_it_was_started_by);

  [[nodiscard]] Integer seconds_since_epoch() const override;
  [[nodiscard]] Probed<std::shared_ptr<const ByteSource>> open_bytes(const Path& path) const override;
  [[nodiscard]] string demangled(const string& symbol) const override;
  [[nodiscard]] Integer size_in_bytes(const Path& folder) const override;
  [[nodiscard]] optional<Integer> free_bytes(const Path& folder) const override;
  [[nodiscard]] bool write_new_file(const Path& path, string_view text) override;
  [[nodiscard]] Path make_scratch_folder() override;
  void move(const Path& from, const Path& to) override;
  void remove_folder(const Path& path) noexcept override;
  bool lock(const Path& file, bool wait) override;
  void unlock() noexcept override;
  [[nodiscard]] bool hold(const Path& file) override;
  [[nodiscard]] bool is_held(const Path& file) override;
  [[nodiscard]] Paths running_programs() const override;
  [[nodiscard]] optional<Paths> open_files() const override;
  [[nodiscard]] optional<Integer> time_of_writing(const Path& file) const override;
  void read_named_file(const Path& path, const std::function<bool(string_view)>& take) override;
  string exec_watched(const Strings& words, const EnvironmentChanges& changes, const AtEnd& at_end) override;

  [[nodiscard]] StepOperations* steps() override { return this; }
  void write_program(const Path& path, string_view text) override { write_with_mode(path, text, 0755); }
  [[nodiscard]] bool errors_are_discarded() const override;
  [[nodiscard]] StepResult run_step(const Strings& words, const EnvironmentChanges& changes) override;
  [[noreturn]] void end_as_step(const StepResult& result) override;

 private:
  // Returns as fork does. The child gets the helper's signals, and ends with it.
  int fork_watched();
  // Returns its status, as waitpid gives it.
  int await_watched(int id);

  int lock_descriptor_ = -1;
  unsigned mask_before_lock_ = 0;
  std::shared_ptr<Unfinished> unfinished_ = std::make_shared<Unfinished>();
};

[[noreturn]] void end_by_signal(int signal_number);

}  // namespace accel
