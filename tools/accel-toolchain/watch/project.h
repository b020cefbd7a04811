// The project that a command builds, as far as its files tell. They are read, and never run.
#pragma once

#include "model/request.h"
#include "probe/probe.h"

namespace accel {

struct ProjectFiles {
  Paths build_files;  // those at the top first
  Paths kernels;
  Paths objects;
  Paths cmake_caches;
  bool is_whole = true;  // false for a tree that is too large to list
};

// Nothing is listed of a folder that has no build file at its top.
void add_project_files(Probe& probe, const Path& folder, ProjectFiles& files);

class Project {
 public:
  // `command` is empty for the project that CMake is configuring.
  Project(const System& system, const Request& request, const Strings& command);

  // Each is true unless the files show otherwise.
  [[nodiscard]] bool may_use(const string& framework);
  [[nodiscard]] bool may_read(const string& variable_of_cmake);

  ProjectFiles files;

 private:
  // In any case of letters.
  [[nodiscard]] bool mentions(const Strings& words);

  Probe probe_;
  string arguments_;
  Paths named_files_;
  bool is_unseen_ = false;  // a download, or a program of which nothing is known
  bool is_python_program_ = false;
};

}  // namespace accel
