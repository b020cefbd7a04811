#include <accel/version.h>

#if ACCEL_BACKEND_ROCM
#include <hip/hip_runtime.h>
#define GPU(name) hip##name
#else
#include <cuda_runtime.h>
#define GPU(name) cuda##name
#endif

#include "saxpy.h"

__global__ void saxpy_kernel(int count, float a, const float* x, float* y) {
  const int at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < count) y[at] = saxpy_element(a, x[at], y[at]);
}

bool saxpy(int count, float a, const float* x, float* y) {
  const size_t bytes = count * sizeof(float);
  float* both = nullptr;
  if (GPU(Malloc)(&both, 2 * bytes) != GPU(Success)) return false;
  bool ok = GPU(Memcpy)(both, x, bytes, GPU(MemcpyHostToDevice)) == GPU(Success) &&
            GPU(Memcpy)(both + count, y, bytes, GPU(MemcpyHostToDevice)) == GPU(Success);
  if (ok) saxpy_kernel<<<(count + 255) / 256, 256>>>(count, a, both, both + count);
  ok = ok && GPU(GetLastError)() == GPU(Success) &&
       GPU(Memcpy)(y, both + count, bytes, GPU(MemcpyDeviceToHost)) == GPU(Success);
  return GPU(Free)(both) == GPU(Success) && ok;
}
