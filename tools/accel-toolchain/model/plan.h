// The one choice, with all that follows from it. Every command that gives a verdict prints a part of this.
#pragma once

#include "base/platform.h"
#include "model/architecture.h"
#include "model/toolkit.h"
#include "model/torch.h"

namespace accel {

// A toolkit and how a build would use it.
struct Build {
  Toolkit toolkit;
  string found_by;
  optional<HostCompiler> host_compiler{};
  bool host_compiler_changed = false;  // it is not the one that the project would take
  Architectures architectures{};
  bool architectures_were_asked_for = false;

  [[nodiscard]] bool uses_msvc() const { return host_compiler && host_compiler->is_msvc(); }
};

// A library that only lets a build link. Each of its functions returns `status`.
struct StubLibrary {
  Path file;
  string soname;
  Path header;
  string name_start;     // of every function, before a capital letter
  Strings name_endings;  // which the header's macros add to a name that they are given
  Integer status = 0;
  Path compiler;
};

// Entries to put before and after those that a list already has.
struct ListEdit {
  string name;
  Strings prepend{};
  Strings append{};
};

struct ListEdits {
  std::vector<ListEdit> all;

  // The edit of this list, which is added if there is none.
  ListEdit& operator[](const string& name);
};

// How kernels are built where CMake has no language for them.
struct KernelCommands {
  string language;
  Strings compiler;         // with the options that both steps take
  Strings compile_options;  // before a source
  Strings link_options;     // which make an object of the device code in several others
};

// What makes stock build tools follow the choice. As in CMake, an empty value is no value.
struct BuildSettings {
  StringMap cmake_variables;
  ListEdits cmake_lists;
  StringMap environment;
  Strings empty_variables;  // exported all the same, since they mean something else when unset
  optional<KernelCommands> kernel_commands;
  Strings language_options;  // for each compile and device link in the backend's language
  Paths include_dirs;        // of libraries that lie apart from the toolkit
  Strings definitions;
  Strings runtime_definitions;

  // A tree to generate, by paths within its folder.
  Path tree_folder;
  StringMap links;
  StringMap files;
  StringMap scripts;  // each runs this command line with its own arguments
  optional<StubLibrary> stub;
  // Where the environment is written for each step of a build, which may run in a shell that lacks it.
  optional<Path> environment_file;
  Paths dll_dirs;  // from which what is built loads the runtime

  StringMap library_files;    // by name, as a build should link them
  StringMap library_headers;  // the folders of those that lie apart from the toolkit

  StringMap settled_choice;  // what a build folder remembers, to notice when the choice moves on
  StringMap kept_request;    // the variables that a build folder keeps for a run from another shell
  Paths watched_paths;
  Paths foreign_roots;  // of the toolkits that lost, from which a build should take nothing
  optional<Path> python;
  Path tools_torch;       // whose Python tools a build may run, even if the choice ignores it
  optional<Build> build;  // as the build's tools reach it, which for some paths is through links
  Paths run_paths;        // that what is built needs, also once it is installed
  string choice_id;       // goes on compile lines, so that another torch or toolkit rebuilds the objects
  optional<Path> torch_cmake_folder;

  [[nodiscard]] bool has_tree() const {
    return !links.empty() || !files.empty() || !scripts.empty() || environment_file;
  }
};

struct Candidate {
  Backend backend;
  Path root;
  optional<Version> version;
  optional<Version> compiler_version;
  string found_by;
  optional<string> rejected;     // why it lost
  bool is_in_a_finding = false;  // that says so too
};

struct Plan {
  Platform platform;
  Probed<Torch> torch;
  Probed<Demand> demand;
  optional<Version> stable_abi;   // the oldest torch that the build is for
  bool torch_is_unknown = false;  // then `torch` is absent, and there is an error
  optional<JaxHeaders> jax_headers{};
  optional<Backend> backend{};
  optional<Build> build{};
  std::vector<Candidate> candidates{};
  optional<Version> release{};  // of the runtime that a wheel needs
  Findings findings{};
  Strings needed_libraries{};        // that the request names, and the toolkit has
  Strings lacking_entries{};         // what the store must be given: what was named, or else what cures the findings
  StringMap target_architectures{};  // in place of the project's own, by target

  // An error leaves these two empty.
  optional<string> variant{};
  BuildSettings settings{};
};

}  // namespace accel
