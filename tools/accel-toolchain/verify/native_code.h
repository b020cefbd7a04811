// What a package's libraries show, and what the loader says of each.
#pragma once

#include "binaries/target.h"
#include "extras/extras.h"
#include "model/health.h"
#include "vendors/registry.h"

namespace accel {

// How a library uses torch.
enum class TorchUse { none, stable_abi, cxx };

TorchUse torch_use_of(const string& symbol);

struct NativeLibrary {
  Path path;
  size_t bytes = 0;
  Strings needed{};
  TorchUse torch_use = TorchUse::none;
  optional<bool> cxx11_abi{};   // of the strings that it passes to torch
  optional<Backend> backend{};  // of its device code
  EmbeddedCode code{};
  Strings opened{};  // the libraries that its constants name
  bool is_for_numpy_1 = false;

  bool links_torch = false;    // itself, or through a library of its package
  bool is_module = false;      // it calls Python
  bool is_imported = false;    // whenever its package is
  bool is_dependency = false;  // so it is judged through the libraries of its package that need it

  bool loads = false;
  optional<LoadFailure> failure{};
  Strings doubted{};  // it loads only if Python's code has loaded these first
  Strings absent_drivers{};
};

using NativeLibraries = std::vector<NativeLibrary>;

enum class ImportOutcome { works, needs_torch_first, is_shadowed, fails };

// What --import gave.
struct ImportTrial {
  string module;
  ImportOutcome outcome = ImportOutcome::fails;
  string cause{};   // of the user's own import's failure
  string output{};  // of that import
  Path file{};      // the module's
  Paths mapped{};   // empty where the system does not say
  bool has_loaded_own = false;
};

// A target, with all that was read from it.
struct Inspection {
  Target target;
  NativeLibraries libraries{};      // without the vendors' that it bundles, and those for another Python
  optional<string> not_examined{};  // why the loader was not asked
  string module{};                  // for --import
  bool has_lost_module = false;     // that it imports
  bool imports_torch = false;
  Strings unmet_requirements{};
  Strings absent_imports{};   // those of them that it imports at once
  optional<Version> numpy{};  // the installed one
  Strings users_of_numpy_2{};

  // For the libraries that it opens by name, at first use.
  Strings opened_essentials{};
  optional<LoadFailure> lacks_essentials{};
  optional<LoadFailure> lacks_others{};

  StringMap machine_folders{};  // by library: the absolute run path through which a wheel finds it
  optional<ImportTrial> import{};

  // The real import has answered, and no prediction may overrule it.
  [[nodiscard]] bool is_proven() const;
};

bool is_torch_library(string_view name);
// One that manylinux takes every system to have.
bool is_systems_library(string_view name);

// The vendor whose runtime, driver or other known library it is.
const Vendor* vendor_of_library(string_view name);

// For a library that every toolkit of its vendor has, as opposed to one that is installed apart.
bool is_toolkit_library(string_view name);

// 12 for libcudart.so.12, and for a bundled libcudart-1a2b.so.12.
optional<Integer> runtime_major(const Vendor& vendor, const Strings& names);

struct LibraryRoles {
  // Those that count. Of alternatives, these are the ones that load, or else one that does not.
  NativeLibraries required;
  // They fail for something that the package can do without.
  NativeLibraries optional;
  // They fail, and only the package's Python could say whether that matters.
  NativeLibraries doubtful;
  // They fail, and so does an alternative of theirs that counts.
  NativeLibraries spare;
  // Some are builds of one library for several backends or releases.
  bool has_alternatives = false;
};

LibraryRoles assign_roles(const Inspection& inspection, const Probed<Torch>& torch);

// Alternatives differ in their numbers alone, as libx_cuda124.so and libx_cuda130.so do.
string family_of(const Path& library);

// Adds the missing libraries of one failure to another's, so that one fix brings them all.
void add_missing(const LoadFailure& more, optional<LoadFailure>& all);

}  // namespace accel
