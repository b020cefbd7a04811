// What a package's Python files show of how it loads its libraries. They are read as text, and never run.
#pragma once

#include "binaries/distribution.h"

namespace accel {

// What importing the package does whatever the machine: the imports that stand in no block.
struct PlainImports {
  string module;  // its own name for importing
  // In the order of importing, each as the path of a library without its endings.
  Paths native_modules;
  Strings others;  // top-level names
};

PlainImports read_plain_imports(Probe& probe, const Distribution& package);

// The path of a library without its endings.
Path module_path_of(const Path& library);

// What any part of its code may do.
struct LoadingCode {
  Strings imported;  // top-level names
  string openers;    // in lower case, the text of the files that open libraries

  [[nodiscard]] bool opens(const string& library) const;
  [[nodiscard]] bool imports(const Distribution& other) const;
};

LoadingCode read_loading_code(Probe& probe, const Distribution& package);

}  // namespace accel
