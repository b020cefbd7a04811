// What no configure asks of the operating system: scratch folders, moving, locking, and watching a command.
#pragma once

#include "base/full/byte_source.h"
#include "system/system.h"

namespace accel {

struct StepResult {
  int status = 0;  // if it exited
  int signal_number = 0;
  string out;
  string err;

  [[nodiscard]] bool ok() const { return status == 0 && signal_number == 0; }
};

// For standing in front of a compiler.
class StepOperations {
 public:
  virtual ~StepOperations() = default;

  virtual void write_program(const Path& path, string_view text) = 0;
  [[nodiscard]] virtual bool errors_are_discarded() const = 0;
  // As System::exec would run it, in our process group and with no deadline, but its output is held back.
  [[nodiscard]] virtual StepResult run_step(const Strings& words, const EnvironmentChanges& changes) = 0;
  // Passes on its output untouched, and ends the helper as it ended.
  virtual void end_as_step(const StepResult& result) = 0;
};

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

  // The files that any of them has open. Nothing where the system does not say.
  [[nodiscard]] virtual optional<Paths> open_files() const { return {}; }
  // In nanoseconds, for comparing with another file's.
  [[nodiscard]] virtual optional<Integer> time_of_writing(const Path& file) const = 0;

  // Standard input for `-`, and otherwise a file or a pipe. Hands over block after block until `take` returns false.
  // Throws a Failure that names it.
  virtual void read_named_file(const Path& path, const std::function<bool(string_view)>& take) = 0;

  // As System::exec, but the helper waits and passes signals on. `at_end` gets the command's status and returns the
  // helper's. After a signal it gets none, and the helper ends as the command did.
  using AtEnd = std::function<int(optional<int> status)>;
  virtual string exec_watched(const Strings& words, const EnvironmentChanges& changes, const AtEnd& at_end) = 0;

  // Null where a script cannot stand in for a compiler.
  [[nodiscard]] virtual StepOperations* steps() { return nullptr; }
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
