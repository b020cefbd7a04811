// The libraries that a process has loaded, and what would happen if it loaded another. Nothing is really loaded.
#pragma once

#include "binaries/library_search.h"
#include "model/health.h"

namespace accel {

// What a library can count on beyond the loader's own search.
struct LoadEnvironment {
  // Those that its package can load first, by file name, and whose symbols count too.
  StringMap own_libraries;
  // Where its package looks for a library that the loader does not find.
  Paths searched_folders;
  // A wheel's files are read in a temporary folder, and would be installed in this one.
  Path unpacked_folder;
  Path install_folder;
};

class ProcessImage {
 public:
  // Starts with the search's host program. Without `is_python`, Python's own symbols count as resolved.
  ProcessImage(LibrarySearch& search, Paths library_path, bool is_python);

  // As dlopen with RTLD_NOW: after a failure nothing has changed. A missing driver is no failure.
  optional<LoadFailure> load(const Path& file, const LoadEnvironment& environment = {});
  // The same, with RTLD_GLOBAL.
  optional<LoadFailure> load_globally(const Path& file, const LoadEnvironment& environment = {});

  // For a name that the host program would ask for.
  const Binary* find(const string& name);
  // The files that have been loaded, by the names that they were asked for.
  [[nodiscard]] StringMap files() const;

 private:
  struct Object {
    const Binary* binary = nullptr;
    Paths inherited_rpath{};  // its own, and that of each object through which it came
    bool is_checked = false;
    bool lacks_driver = false;
  };

  Paths run_folders(const Binary& binary, const string& list, const LoadEnvironment& environment) const;
  const Binary* find_nearby(const Object& asker, const string& name, const LoadEnvironment& environment);
  const Binary* find_afar(const string& name, const LoadEnvironment& environment);
  size_t add(const Binary& binary, const string& name, const Paths& askers_rpath, const LoadEnvironment& environment);
  optional<LoadFailure> add_needed(size_t position, const LoadEnvironment& environment, std::vector<size_t>& group);
  [[nodiscard]] optional<LoadFailure> check_versions(const Object& object) const;
  optional<LoadFailure> check_symbols(const Object& object, const std::vector<size_t>& group,
                                      const LoadEnvironment& environment);
  optional<LoadFailure> try_to_load(const Path& file, const LoadEnvironment& environment, std::vector<size_t>& group);

  LibrarySearch* search_;
  Paths library_path_;
  bool is_python_;
  std::vector<Object> objects_;
  std::map<string, size_t> positions_;  // by each name and real path that an object goes by
  std::vector<size_t> global_;
};

SymbolOwner owner_of_symbol(string_view name);

}  // namespace accel
