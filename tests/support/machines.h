// Machines built by hand, for testing the rules in process.
#pragma once

#include "model/snapshot.h"

namespace accel {

// In /usr/local/cuda-<release>, for gcc up to 13.
Installation cuda_installation(Integer major, Integer minor, Source source = Source::standard_folder);
ToolkitSearch& cuda_search(Machine& machine);
// torch 2.6.0 for CUDA 12.4, that toolkit, gcc 12, and one GPU of architecture 8.0.
Machine cuda_machine();
// The same with a stale hint, a broken toolkit, a failed trial and a toolkit of every other vendor.
Machine crowded_machine();

}  // namespace accel
