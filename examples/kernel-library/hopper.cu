// This instruction exists on sm_90a alone, so the file compiles for nothing else.
__global__ void fence_kernel() { asm volatile("wgmma.fence.sync.aligned;"); }

void launch_fence(cudaStream_t stream) { fence_kernel<<<1, 128, 0, stream>>>(); }
