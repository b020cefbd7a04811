// What a package's libraries show, and what became of each when it was loaded in thought.
#pragma once

#include "binaries/target.h"
#include "extras/extras.h"
#include "model/health.h"
#include "vendors/registry.h"

namespace accel {

// How a library uses torch.
enum class TorchUse { none, stable_abi, cxx };

struct NativeLibrary {
  Path path;
  size_t bytes = 0;
  Strings needed{};
  TorchUse torch_use = TorchUse::none;
  optional<bool> cxx11_abi{};   // of the strings that it passes to torch
  optional<Backend> backend{};  // of its device code
  EmbeddedCode code{};
  optional<LoadFailure> failure{};
};

using NativeLibraries = std::vector<NativeLibrary>;

// A target, with all that was read from it.
struct Inspection {
  Target target;
  NativeLibraries libraries{};  // without those that it only bundles, and those for another Python
  bool symbols_were_read = true;
};

bool is_torch_library(string_view name);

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
  // Some are builds of one library for several backends or releases.
  bool has_alternatives = false;
};

LibraryRoles assign_roles(const NativeLibraries& libraries, const Probed<Torch>& torch);

}  // namespace accel
