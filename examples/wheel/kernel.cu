#include <saxpy/version.h>

#if SAXPY_BACKEND_ROCM
#include <hip/hip_runtime.h>
#endif

__global__ void saxpy_kernel(int count, float a, const float* x, float* y) {
  for (int at = threadIdx.x; at < count; at += blockDim.x) y[at] += a * x[at];
}

// Takes device pointers, such as a tensor's data_ptr().
extern "C" void saxpy_launch(int count, float a, const float* x, float* y) { saxpy_kernel<<<1, 256>>>(count, a, x, y); }
