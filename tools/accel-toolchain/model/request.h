#pragma once

#include "base/platform.h"
#include "base/version.h"
#include "model/backend.h"
#include "model/finding.h"

namespace accel {

// A value and the option or variable that gave it, which findings name.
struct Setting {
  string name;
  string value;

  // "NAME=value"
  [[nodiscard]] string text() const;
};

enum class VariantStyle { torch, colossalai, flash_attn, kernels };

// In the order of the enum.
Strings variant_style_names();

Strings framework_choices();

// A library by name, for any backend or, as in BACKEND:NAME, for one.
struct LibraryNeed {
  string name;
  optional<Backend> backend{};
  bool is_required = true;
  optional<Setting> file{};  // where the user says that it is
};

// A toolkit by its version, wherever it is.
struct NamedRelease {
  Setting setting;
  optional<Backend> backend;  // none for a bare number, which holds for any
  Version version;
};

// The choice for which an earlier `env`, or an enclosing `exec`, has made the exports that this process holds.
struct EarlierExports {
  Path helper;  // that made them
  Path compiler;
  string torch;  // its version
  bool is_exec = false;
  bool will_be_replaced = false;  // by this very command
};

// Something in which a project, by the end of its configure, departs from what it was given.
struct Departure {
  enum class Kind {
    pin,            // a variable that names the toolkit
    processor,      // that the build is for
    later_call,     // of find_package, with another variant
    compiler,       // of a target, as the next three are
    architectures,  // with no chosen ones where the project may have its own
    standard,       // as in -std=c++14
    flags,          // those that name a host compiler
    file,           // in CMake's cache
    torch_folder,
    python,
  };

  Kind kind = Kind::pin;
  string subject;  // a variable or a target
  string value;
  string chosen;            // in its place; for a standard the language, and for a file its toolkit
  bool has_record = false;  // the target has a build record
};

// In the order of the enum.
Strings departure_kinds();

// Everything that the user asked for, from options, CMake variables and the environment.
struct Request {
  optional<Backend> backend;
  optional<Setting> python;
  optional<string> command;  // the program that exec is to run
  optional<Path> commands_python;
  bool command_fetches_source = false;  // it is pip or uv, and is given no folder
  bool python_is_cmakes = false;        // the project found it, where otherwise the user named it
  optional<string> framework;           // whose demand counts, or "none"; by default whichever is installed
  optional<Setting> torch;
  optional<Setting> toolkit;
  optional<NamedRelease> release;
  optional<Setting> host_compiler;
  optional<Setting> architectures;
  optional<Setting> supported_toolkits;  // by the project
  optional<Setting> supported_architectures;
  optional<Setting> launcher;
  optional<Version> stable_abi;  // the oldest torch that the build is for
  bool needs_torch = false;
  bool needs_jax = false;
  std::vector<LibraryNeed> libraries;
  Paths search_path;
  Codes allowed_codes;
  VariantStyle style = VariantStyle::torch;
  optional<string> label;
  bool strict = false;
  bool runtime = false;
  bool assumes_gpu = false;
  optional<Setting> store;
  bool installs = false;         // what the verdict lacks
  Strings named_entries;         // and these entries of the store
  optional<Path> output_folder;  // holds generated links; without one, the user's cache does

  // Only the variables that bear on a build, so that a saved request holds all that a verdict can rest on.
  StringMap environment;
  optional<EarlierExports> exports;
  StringMap cmake;  // the caller's variables; empty unless CMake is the caller
  std::vector<Departure> departures;

  // The first of these variables that is set and not empty.
  [[nodiscard]] optional<Setting> from_environment(const Strings& names) const;
  [[nodiscard]] optional<Setting> from_cmake(const Strings& names) const;
  [[nodiscard]] bool ignores_torch() const;
  // As a component, even an optional one.
  [[nodiscard]] bool mentions_jax() const;
  // Whether a project is being configured, as opposed to a script being run.
  [[nodiscard]] bool is_configuring() const;
  // Whether that project does not know of us, and so has its own ways.
  [[nodiscard]] bool is_injected() const;
  [[nodiscard]] bool is_cross_compiling() const;
  // The processor that the build is for, if that is known to be another than this machine's.
  [[nodiscard]] optional<string> foreign_processor(const Platform& platform) const;
  [[nodiscard]] bool has_enabled(const optional<string>& language) const;
};

// Truth as CMake's if() judges the value of a variable.
bool is_cmake_true(string_view value);

}  // namespace accel
