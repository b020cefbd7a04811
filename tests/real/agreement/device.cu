__global__ void kernel() {}

int nvcc_version() { return __CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10; }
int device_header_version() { return CUDART_VERSION; }
