#include <accel/version.h>
#include <stdio.h>

int main(void) {
  printf("backend %s\ntoolkit %s\ntorch %s\nvariant %s\n", ACCEL_BACKEND, ACCEL_TOOLKIT_VERSION, ACCEL_TORCH_VERSION,
         ACCEL_VARIANT);
  return 0;
}
