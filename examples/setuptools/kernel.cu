#include <c10/cuda/CUDAStream.h>

__global__ void negate_kernel(float* values, int count) {
  for (int at = threadIdx.x; at < count; at += blockDim.x) values[at] = -values[at];
}

extern "C" void fastops_negate(float* values, int count) {
  negate_kernel<<<1, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(values, count);
}
