#include "saxpy.h"

bool saxpy(int count, float a, const float* x, float* y) {
  for (int at = 0; at < count; ++at) y[at] = saxpy_element(a, x[at], y[at]);
  return true;
}
