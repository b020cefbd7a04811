// What `import torch` would load, and whether it could.
#pragma once

#include "binaries/loader.h"

namespace accel {

// Adds what torch loads to the image. Does nothing for a torch without its extension module, such as libtorch.
optional<LoadFailure> import_torch(Loader& loader, const Snapshot& snapshot, ProcessImage& process);

// The library folders of every vendor's wheels.
Paths wheel_library_folders(const System& system, const Snapshot& snapshot);

// A library that torch's __init__.py loads from a wheel by itself.
struct Preload {
  string folder;
  string pattern;
};

// Those that it loads in any case, and not only after a failure. Releases differ:
//   ("cublas", "libcublas.so.*[0-9]"),  and later  _preload_cuda_deps(required=False)
//   _preload_cuda_deps("nvjitlink", "libnvJitLink.so.*[0-9]")
std::vector<Preload> parse_preloads(string_view source);

}  // namespace accel
