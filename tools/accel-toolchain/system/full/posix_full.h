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

class FullPosixSystem : public PosixSystem, public Operations {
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
  [[nodiscard]] string read_named_file(const Path& path, size_t most) override;
  string exec_watched(const Strings& words, const EnvironmentChanges& changes, string_view if_failed) override;

 private:
  int lock_descriptor_ = -1;
  unsigned mask_before_lock_ = 0;
  std::shared_ptr<Unfinished> unfinished_ = std::make_shared<Unfinished>();
};

}  // namespace accel
