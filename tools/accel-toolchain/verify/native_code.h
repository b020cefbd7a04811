// What a package's libraries show, and what became of each when it was loaded in thought.
#pragma once

#include "binaries/target.h"
#include "extras/extras.h"
#include "model/health.h"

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

}  // namespace accel
