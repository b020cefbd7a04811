// Prints each opinion on the CUDA version: version.h, the package, nvcc, both kinds of source, and the loaded runtime.
#include <accel/version.h>
#include <cuda_runtime_api.h>

#include <cstdio>
#include <initializer_list>

int nvcc_version();
int device_header_version();

int main() {
  int runtime = 0;
  cudaRuntimeGetVersion(&runtime);
  std::printf("%s %s", ACCEL_TOOLKIT_VERSION, PACKAGE);
  for (const int version : {nvcc_version(), device_header_version(), CUDART_VERSION, runtime}) {
    std::printf(" %d.%d", version / 1000, version % 1000 / 10);
  }
}
