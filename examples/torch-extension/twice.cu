#include <cuda_runtime.h>

__global__ void twice_kernel(float* values, long count) {
  const long at = blockIdx.x * static_cast<long>(blockDim.x) + threadIdx.x;
  if (at < count) values[at] *= 2;
}

void launch_twice(float* values, long count, cudaStream_t stream) {
  if (count > 0) twice_kernel<<<(count + 255) / 256, 256, 0, stream>>>(values, count);
}
