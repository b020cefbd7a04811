// torch.ops.load_library("libkernels.so"), then torch.ops.kernels.features().
#include <kernels/version.h>
#include <torch/library.h>

#include <string>

#if HAS_NCCL
#include <nccl.h>
#endif

namespace {

std::string features() {
  std::string text = KERNELS_VERSION;
#if HAS_HOPPER
  text += " hopper";
#endif
#if HAS_TILED
  text += " tiled";
#endif
#if HAS_NCCL
  int version = 0;
  if (ncclGetVersion(&version) == ncclSuccess) text += " nccl";
#endif
  return text;
}

}  // namespace

TORCH_LIBRARY(kernels, library) { library.def("features", features); }
