// What no configure asks of the operating system: scratch folders, moving, locking, and watching a command.
#pragma once

#include "base/full/byte_source.h"
#include "system/system.h"

namespace accel {

class Operations {
 public:
  virtual ~Operations() = default;

  [[nodiscard]] virtual Integer seconds_since_epoch() const = 0;
  // A C++ symbol as its source spells it; any other stays as it is.
  [[nodiscard]] virtual string demangled(const string& symbol) const = 0;
  // Of all the files beneath a folder.
  [[nodiscard]] virtual Integer size_in_bytes(const Path& folder) const = 0;
  // That this user may still write on the folder's disk.
  [[nodiscard]] virtual optional<Integer> free_bytes(const Path& folder) const = 0;

  // These throw a Failure that names the path.
  // Returns false, and changes nothing, if the name is taken.
  [[nodiscard]] virtual bool write_new_file(const Path& path, string_view text) = 0;
  // It is removed if the helper is interrupted.
  [[nodiscard]] virtual Path make_scratch_folder() = 0;
  // A file or a folder, to a name that is free.
  virtual void move(const Path& from, const Path& to) = 0;
  virtual void remove_folder(const Path& path) noexcept = 0;

  // One lock at a time. The programs that are started meanwhile hold it too, even if the helper is killed, and other
  // users cannot write what is made. Returns false if it is taken and `wait` is not set.
  virtual bool lock(const Path& file, bool wait) = 0;
  virtual void unlock() noexcept = 0;
  // Marks a file as in use for as long as this process lives, as others may at the same time. False if it is gone.
  [[nodiscard]] virtual bool hold(const Path& file) = 0;
  [[nodiscard]] virtual bool is_held(const Path& file) = 0;

  // Those that this user can see. None where the system does not say, or refuses by itself to move what is running.
  [[nodiscard]] virtual Paths running_programs() const { return {}; }

  // Standard input for `-`, and otherwise a file or a pipe. Stops after `most` bytes. Throws a Failure that names it.
  [[nodiscard]] virtual string read_named_file(const Path& path, size_t most) = 0;

  // As System::exec, but the helper waits, passes signals on, and prints `if_failed` before it ends as the command did.
  virtual string exec_watched(const Strings& words, const EnvironmentChanges& changes, string_view if_failed) = 0;
};

// As make_native_system, with these.
std::unique_ptr<System> make_full_system(const char* name_it_was_started_by);

// A temporary folder that is removed with all that it holds.
class ScratchFolder {
 public:
  explicit ScratchFolder(System& system) : path(system.operations().make_scratch_folder()), system_(system) {}
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { system_.operations().remove_folder(path); }

  const Path path;

 private:
  System& system_;
};

}  // namespace accel
