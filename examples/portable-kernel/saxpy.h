#pragma once

#if defined(__CUDACC__) || defined(__HIPCC__)
__host__ __device__
#endif
    inline float
    saxpy_element(float a, float x, float y) {
  return a * x + y;
}

// y = a * x + y. False if the device refused.
bool saxpy(int count, float a, const float* x, float* y);
