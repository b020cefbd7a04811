#include "cli/editions.h"

// A bare checkout leaves the folder msvc out on the systems that have no use for it.
#ifdef ACCEL_WITHOUT_MSVC
namespace accel {
struct Msvc;
struct Platform;
const Msvc* msvc_for(const Platform& /*platform*/) { return nullptr; }
}  // namespace accel
#endif

int main(int argc, char** argv) {
  return accel::run_natively(accel::ACCEL_EDITION(), ACCEL_PRODUCT_VERSION, argc, argv);
}
