// The interpreter whose packages count, asked once where it would find them.
#pragma once

#include "base/request.h"

namespace accel {

struct Python {
  string executable;  // empty if there is none
  string problem;     // why it could not be asked
  string version;
  string prefix;
  string conda_prefix;  // the prefix, if that is a conda environment
  Words module_path;
  Table package_folders;  // by import name
};

// `packages` are located, never imported.
Python find_python(const Request& request, const Words& packages);

// The user's own interpreter, if `python` is the temporary one of an isolated build; else one without executable.
Python python_outside_isolation(const Python& python, const Request& request);

}  // namespace accel
