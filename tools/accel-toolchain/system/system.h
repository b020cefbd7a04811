// The one door to files, the environment and processes. Each operating system has an implementation, and so do tests.
#pragma once

#include <functional>
#include <memory>

#include "base/platform.h"
#include "base/probed.h"
#include "base/secrets.h"
#include "base/version.h"

namespace accel {

enum class FileType { regular, folder, other };
enum class Access { run, read_and_write };
enum class Stream { output, errors };

// Compiling, importing and unpacking get a longer default deadline than asking for a version.
// A download gets hours whatever the user has set, and shows its output on stderr as it comes.
enum class Timeout { query, job, download };

// An outside program. It runs with no shell, in the C locale, with empty input, a deadline and a cap on its output.
struct Command {
  Strings words;
  StringMap environment{};  // changes; an empty value removes the variable
  Timeout timeout = Timeout::query;
  // A program that passed a limit is not started again. This tells apart uses that should not share that fate.
  string role{};
};

struct ProcessResult {
  enum class Ending {
    exited,
    broken,      // it cannot be run, it crashed, or it printed without end
    unanswered,  // it timed out, or the system had no resources to run it
  };

  Ending ending = Ending::broken;
  int status = 0;  // if it exited
  string out;
  string err;
  string problem;  // how it failed, quoting it, and worded to follow its name

  [[nodiscard]] bool ok() const { return ending == Ending::exited && status == 0; }
};

struct SystemIdentity {
  string kernel_name;
  string kernel_release;
  string host_name;
  string user_id;
  optional<Version> libc;
  optional<Integer> open_file_limit;  // none: unlimited
  // Where no file has them. The flags are named as Linux names them.
  string processor_name{};
  Strings processor_flags{};
};

class ByteSource;
class Operations;

// The const methods change nothing on the machine, apart from what the programs do that they run.
// They may be called from several threads.
class System {
 public:
  // `top` is the folder that holds the built-in places, without its last slash.
  System(Platform platform, StringMap environment, Path top = "");
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  virtual ~System() = default;

  [[nodiscard]] const Platform& platform() const { return platform_; }
  void set_shell(Shell shell) { platform_.shell = shell; }
  // By Platform::key of their names.
  [[nodiscard]] const StringMap& inherited_environment() const { return inherited_environment_; }
  // The user's own, once our exports have been taken out.
  [[nodiscard]] const StringMap& environment() const { return environment_; }
  void set_environment(StringMap environment);
  // Empty if there is none.
  [[nodiscard]] Path home_folder() const;
  // PATH without empty and relative entries, which would run whatever lies in the working folder.
  // Throws a Failure if there are too many.
  [[nodiscard]] const Paths& path_folders() const;
  [[nodiscard]] virtual SystemIdentity identity() const = 0;
  [[nodiscard]] virtual Path own_path() const = 0;

  // --fs-root: moves the built-in places beneath a folder, and from then on no system library is loaded.
  void set_root(const Path& real_folder);
  [[nodiscard]] bool has_real_root() const { return root_ == top_; }
  // Where a built-in place such as "/etc/os-release" is. Every use of one goes through here.
  [[nodiscard]] Path system_path(string_view path) const;
  // A function of a shared library, which stays loaded; null if either is missing.
  [[nodiscard]] void* library_function(const char* library, const char* name) const;

  // A value of the machine's own settings in the registry, as text. Nothing without one, and under --fs-root.
  [[nodiscard]] virtual optional<string> registry_value(string_view key, string_view name) const;

  [[nodiscard]] Path absolute_path(const Path& path) const;
  [[nodiscard]] virtual Path temporary_folder() const = 0;
  // Where this user's caches belong, the best first.
  [[nodiscard]] virtual Paths cache_folders() const = 0;
  // Where what this user has had us install belongs.
  [[nodiscard]] virtual Path data_folder() const = 0;
  // Whether it is a folder that this user alone can change, or could be made one.
  [[nodiscard]] virtual bool can_be_private(const Path& folder) const = 0;

  // Each of these makes the folders that it needs, and throws a Failure that names the path.
  // A file or link appears by rename, whole or not at all, and only if it differs from the one that is there.
  virtual void write_file(const Path& path, string_view text) = 0;
  // For a name that the user gave. A link, a pipe or a device is written through, and a file keeps its mode and owner.
  virtual void write_named_file(const Path& path, string_view text) = 0;
  // A program that runs this command line with its own arguments. Its name gets the ending that scripts need.
  virtual void write_script(const Path& path, string_view command_line) = 0;
  // A copy, on a platform without links.
  virtual void write_link(const Path& path, const Path& target) = 0;
  virtual void make_private_folder(const Path& path) = 0;

  // Only the full edition has them.
  [[nodiscard]] Operations& operations() { return *operations_; }
  [[nodiscard]] const Operations& operations() const { return *operations_; }

  // One deadline for every program, in place of the defaults.
  void set_timeout(double seconds);
  // Replaces the helper with a command that is looked up on PATH. Returns only the reason why it could not.
  virtual string exec(const Strings& words, const EnvironmentChanges& changes) = 0;

  // All that is printed, and every file that is meant to be passed on, goes through these.
  Secrets secrets;
  bool traces = false;  // each question to the machine, on stderr
  // Without secrets, and without control characters other than those of our own colours.
  void print(Stream stream, string_view text) const;
  void print_json(const Json& json) const { write_stream(output_, write_json(secrets.hidden_in_json(json))); }
  void send_output_to_errors() { output_ = Stream::errors; }
  // For values that a program will use, and that must therefore stay whole.
  void print_verbatim(string_view text) const { write_stream(Stream::output, text); }
  // Whether the output took everything.
  virtual bool flush_output() = 0;
  [[nodiscard]] virtual bool is_terminal(Stream stream) const = 0;

  // What could not be found out since the last call, so that none of it goes unsaid.
  [[nodiscard]] Strings take_unanswered() const;

 protected:
  // The questions that can go unanswered. Only a Probe asks them, and it lets no such outcome pass for "no".
  friend class Probe;
  // Links are followed.
  [[nodiscard]] virtual Probed<FileType> file_type(const Path& path) const = 0;
  [[nodiscard]] virtual Probed<bool> permits(const Path& path, Access access) const = 0;
  // Names, in no order. Throws a Failure if there are too many.
  [[nodiscard]] virtual Probed<Strings> list_folder(const Path& path) const = 0;
  // Hands over block after block until `take` returns false, and gives the number of bytes. Only a regular file is
  // read, so that no pipe or device can block.
  [[nodiscard]] virtual Probed<size_t> read_blocks(const Path& path,
                                                   const std::function<bool(string_view)>& take) const = 0;
  // A regular file, for reading at any place.
  [[nodiscard]] virtual Probed<std::shared_ptr<const ByteSource>> open_bytes(const Path& /*path*/) const {
    return Unknown{"cannot be opened by the core edition"};
  }
  // With every link resolved.
  [[nodiscard]] virtual Probed<Path> real_path(const Path& path) const = 0;
  // Whether nobody but this user and root can change the folder, or put another in its place.
  [[nodiscard]] virtual Probed<bool> is_trusted(const Path& folder) const = 0;
  [[nodiscard]] virtual ProcessResult run(const Command& command) const = 0;
  void note_unanswered(const string& reason) const;

  virtual void write_stream(Stream stream, string_view text) const = 0;

  [[nodiscard]] bool holds_text(const Path& path, string_view text) const;
  [[nodiscard]] double seconds_for(Timeout timeout) const;
  [[nodiscard]] virtual Path current_folder() const = 0;
  [[nodiscard]] virtual void* load_function(const char* library, const char* name) const = 0;

  Operations* operations_ = nullptr;

 private:
  void read_path();

  Platform platform_;
  StringMap inherited_environment_;
  StringMap environment_;
  Paths path_folders_;
  size_t path_entries_ = 0;
  Path top_;
  Path root_;  // the same, unless --fs-root has moved it
  Stream output_ = Stream::output;
  mutable Strings unanswered_;
  double query_seconds_ = 10;
  double job_seconds_ = 120;
};

// The running system. Call it before any other thread starts: a signal that ends the helper then first kills what the
// helper started.
std::unique_ptr<System> make_native_system(const char* name_it_was_started_by);

// The program's arguments in UTF-8, without its own name.
Strings native_arguments(int argc, char** argv);

// Calls job(0) to job(count - 1) side by side, then rethrows the first exception, if any.
void parallel_for(size_t count, const std::function<void(size_t)>& job);

}  // namespace accel
