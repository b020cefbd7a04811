// Asking the system's loader what would happen if Python loaded some libraries.
//
// The loader is started on Python's program in the mode that `ldd -r` uses, with the libraries preloaded. It maps them
// and resolves their symbols, and runs no constructor and no resolver.
#pragma once

#include <mutex>

#include "binaries/elf_file.h"
#include "binaries/loader_output.h"
#include "model/snapshot.h"
#include "system/full/operations.h"

namespace accel {

// What a process has loaded so far.
struct ProcessImage {
  Paths global{};                   // those whose symbols serve every later library
  StringMap loaded{};               // by the names that they answer to
  optional<string> library_path{};  // in place of the user's LD_LIBRARY_PATH
  bool is_sound = false;            // so only what comes on top of it can fail
  StringMap at_start{};             // those of the loaded ones that came with the program
};

// The file that Python's code would load first, for a name that the loader does not find.
using LibrarySupplier = std::function<optional<Path>(const string& name)>;

struct Loading {
  StringMap files;  // all that the process then has
  Strings supplied;
  Strings absent_drivers;                // which a machine without a device lacks, and so are no failure
  std::map<Path, LoadFailure> failures;  // by the file that was asked for
};

// Its questions may come from several threads. They throw an Unanswered if the loader gives no answer.
class Loader {
 public:
  Loader(System& asked, const Snapshot& snapshot);

  const System& system;

  // Nothing else may be asked then.
  [[nodiscard]] const optional<string>& why_unusable() const { return why_unusable_; }
  [[nodiscard]] ProcessImage start_python(const optional<string>& library_path = {});

  // As dlopen with RTLD_NOW. The files must need the same libraries, since they share one process.
  [[nodiscard]] Loading load(const Paths& files, const ProcessImage& image, const LibrarySupplier& supplier = {});
  // Finds the libraries, and leaves their symbols unresolved.
  [[nodiscard]] Loading list(const Paths& files, const ProcessImage& image, const LibrarySupplier& supplier = {});
  // For a program that runs by itself.
  [[nodiscard]] Loading start(const Binary& program);
  // Of the names that a library with this run path opens, those that it would get.
  [[nodiscard]] StringMap find(const Strings& names, const ProcessImage& image, const Paths& run_path = {});

 private:
  struct Question {
    Path program;
    Paths preloaded;
    optional<string> library_path;
    bool binds = false;
  };

  [[nodiscard]] LoaderOutput ask(const Question& question);
  [[nodiscard]] Loading settle(Question question, const Paths& files, const ProcessImage& image,
                               const LibrarySupplier&);
  [[nodiscard]] optional<LoadFailure> refusal_among(const StringMap& files, const ProcessImage& image) const;
  [[nodiscard]] Path preloadable(const Path& file);
  [[nodiscard]] string without_aliases(string text);

  System& writable_;
  Path python_;
  Path loader_;
  bool refuses_executable_stack_ = false;
  optional<string> why_unusable_;
  std::mutex aliases_mutex_;
  optional<ScratchFolder> aliases_folder_;
  Paths aliased_;
};

bool is_driver_library(string_view name);

}  // namespace accel
