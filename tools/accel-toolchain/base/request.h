#pragma once

#include "base/text.h"

namespace accel {

// A value and the flag or variable that gave it, which findings name.
struct Given {
  string value;
  string source;

  explicit operator bool() const { return !value.empty(); }
};

// Everything that the user asked for, from flags, CMake variables and the environment.
struct Request {
  string backend;  // empty: auto
  Given python;
  Given torch;
  Given toolkit;
  Given host_compiler;
  Given architectures;
  Given nvml_library;
  bool needs_torch = false;
  Words needed_libraries;
  Words optional_libraries;
  Words search_path;
  Words allowed_codes;
  string style;
  string label;
  bool strict = false;
  bool runtime = false;
  Table environment;
  Table cmake;  // the caller's variables; empty unless CMake is the caller

  // The first of these variables that is set and not empty.
  [[nodiscard]] Given from_environment(const Words& names) const;
  [[nodiscard]] Given from_cmake(const Words& names) const;
  // Whether a project is being configured, as opposed to a script being run.
  [[nodiscard]] bool configuring() const;
  [[nodiscard]] bool cross_compiling() const;
  [[nodiscard]] bool language_enabled(View language) const;
};

// Truth as CMake's if() judges the value of a variable.
bool is_true(View value);

}  // namespace accel
