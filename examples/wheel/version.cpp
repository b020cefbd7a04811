#include <saxpy/version.h>

extern "C" const char* saxpy_version() { return SAXPY_VERSION; }
