// Everything that was found out about a machine. With the request, it is all that a verdict may rest on.
#pragma once

#include "base/platform.h"
#include "model/device.h"
#include "model/health.h"
#include "model/store.h"
#include "model/toolkit.h"
#include "model/torch.h"

namespace accel {

// A variable or option that points at a toolkit, and where it leads.
struct Hint {
  Setting setting;
  optional<size_t> installation{};  // its position in the search, if there is a compiler there
  optional<Path> repaired{};        // the value as it should have been typed, if it was not
};

// A folder in a compiler flag that holds some toolkit's runtime.
struct FlagFolder {
  string variable;
  Path folder;
  Path real_folder;  // where the file in it really is
  string flag{};     // the word that names it
};

struct ToolkitSearch {
  std::vector<Hint> pins;  // hints that bind
  std::vector<Hint> hints;
  std::vector<Installation> installations;  // each once, in order of place
  std::vector<FlagFolder> flag_folders;
  optional<string> over_limit;  // why none was inspected
};

struct HostCompilers {
  optional<Setting> pin;
  std::vector<HostCompiler> all;  // best first; a pinned one stands alone
};

// What Windows has for building, besides toolkits.
struct VisualStudio {
  Paths instances;
  std::vector<HostCompiler> toolsets;  // the newest first
  optional<string> why_incomplete;     // there may be more than these
  optional<Path> sdk_headers;          // as in Windows Kits/10/Include/10.0.26100.0
  optional<Path> installer;
  optional<Path> ninja;
  optional<Path> build_folder;  // where the command will build, unless the system takes paths of any length
};

struct VendorSnapshot {
  Backend backend;
  optional<Setting> binding_pin;  // makes this vendor the backend
  Probed<ToolkitSearch> search;   // unknown for a vendor that could not be chosen
  Probed<HostCompilers> host_compilers;
};

// What `check --compile` gave.
struct TrialResult {
  optional<string> problem;  // how the compiler failed, worded to follow its name
  string output;
  Paths foreign_files{};        // a toolkit's headers and libraries that it took from outside the choice
  bool failed_to_load = false;  // so the problem is Python's
};

// What only a report shows.
struct SystemDetails {
  optional<string> host_name;
  optional<string> node;  // tells apart machines of one host name
  optional<string> os;
  optional<string> kernel;
  optional<Version> libc;
  optional<string> cpu;
  optional<string> hypervisor;
  optional<string> open_file_limit;
};

// What a parallel build can use.
struct Resources {
  Integer cores = 0;
  Integer memory_limit_mib = 0;  // the machine's, or its control group's
};

enum class Frontend { pip, uv, build };

// A build in a frontend's temporary environment.
struct Isolation {
  Frontend frontend = Frontend::pip;
  Path interpreter;      // the user's own
  Strings requirements;  // what the frontend installs for the build, apart from torch
};

// What the choice of another torch rests on, and a verdict does not.
struct TorchSurroundings {
  Inventories inventories;
  StringMap packages;  // the installed versions of torch and its companions
};

struct Snapshot {
  Platform platform;
  optional<string> cut_short;  // the limit that ended the probing

  optional<string> left_unknown;  // the unanswered question that did
  Strings unanswered;             // every one, whether or not anything rests on it
  optional<Path> interpreter;
  Probed<Python> python;
  Probed<Torch> torch;
  Probed<Torch> torch_outside_isolation;
  optional<Isolation> isolation;
  std::vector<Framework> frameworks;  // those that the request lets count; without torch, the first sets the demand
  optional<JaxHeaders> jax_headers;
  Installers installers;
  Store store;
  optional<string> install_problem;  // why what was asked for could not be installed

  std::vector<VendorSnapshot> vendors;
  VisualStudio visual_studio;
  Inventories inventories;
  Probed<Path> cache_folder;  // one that this user alone can write, or can make
  Paths watched_paths;        // besides the toolkit's
  optional<Path> launcher;
  Strings set_aside;  // what was taken out of the request, since this build does not use it
  optional<Path> unused_torch;
  optional<TrialResult> trial;
  optional<Health> health;  // looked at only for running, not for building
  optional<Resources> resources;
  optional<TorchSurroundings> surroundings;

  // What the project has named itself: host compilers as its flags spell them, and the torch of each Python.
  std::vector<HostCompiler> projects_compilers;
  StringMap projects_torches;

  SystemDetails system;
  StringMap packages;  // the versions that a report lists; empty for a package that is not installed
};

// The two inputs of a verdict, which are saved and replayed together.
struct Machine {
  Request request;
  Snapshot snapshot{};
};

}  // namespace accel
