#include <accel/version.h>

#include <cstdio>

#include "saxpy.h"

int main() {
  const float x[] = {1, 2, 3};
  float y[] = {10, 20, 30};
  std::printf("built for %s\n", ACCEL_VARIANT);
  if (!saxpy(3, 2, x, y)) {
    std::puts("no device could run the kernel");
    return 1;
  }
  std::printf("%g %g %g\n", y[0], y[1], y[2]);
  return y[0] == 12 && y[1] == 24 && y[2] == 36 ? 0 : 1;
}
