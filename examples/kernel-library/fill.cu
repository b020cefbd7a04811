#include <cuda_runtime.h>

__global__ void fill_kernel(float* values, int count, float value) {
  const int at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < count) values[at] = value;
}

void launch_fill(float* values, int count, float value, cudaStream_t stream) {
  if (count > 0) fill_kernel<<<(count + 255) / 256, 256, 0, stream>>>(values, count, value);
}
