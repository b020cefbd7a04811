// Prints what a CUDA program sees, one device a line:  GPU-<uuid>;NVIDIA H100;9.0;81079
#include <cuda_runtime.h>

#include <cstdio>

int main() {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) return 0;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    cudaDeviceProp device;
    if (cudaGetDeviceProperties(&device, ordinal) != cudaSuccess) return 1;
    std::printf("GPU");
    for (int at = 0; at < 16; ++at) {
      if (at == 0 || at == 4 || at == 6 || at == 8 || at == 10) std::printf("-");
      std::printf("%02x", static_cast<unsigned char>(device.uuid.bytes[at]));
    }
    std::printf(";%s;%d.%d;%zu\n", device.name, device.major, device.minor, device.totalGlobalMem >> 20);
  }
}
