// torch.ops.load_library("libmyops.so"), then torch.ops.myops.twice(tensor).
// These headers compile several times faster than <torch/extension.h>.
#include <ATen/core/Tensor.h>
#include <myops/version.h>
#include <torch/library.h>

#include <string>

namespace {

at::Tensor twice(const at::Tensor& input) { return input.add(input); }

std::string version() { return MYOPS_VERSION; }

}  // namespace

#if MYOPS_BACKEND_CUDA
#include <c10/cuda/CUDAGuard.h>

void launch_twice(float* values, long count, cudaStream_t stream);

static at::Tensor twice_cuda(const at::Tensor& input) {
  const c10::cuda::CUDAGuard guard(input.device());
  at::Tensor output = input.clone(at::MemoryFormat::Contiguous);
  launch_twice(output.data_ptr<float>(), output.numel(), c10::cuda::getCurrentCUDAStream());
  return output;
}

TORCH_LIBRARY_IMPL(myops, CUDA, library) { library.impl("twice", twice_cuda); }
#endif

TORCH_LIBRARY(myops, library) {
  library.def("twice(Tensor input) -> Tensor");
  library.def("version", version);
}

TORCH_LIBRARY_IMPL(myops, CPU, library) { library.impl("twice", twice); }
