#include "cli/editions.h"

// What a bare checkout leaves out.
namespace accel {
#ifdef ACCEL_CORE_EDITION
struct Registry;
void add_edition(Registry& /*list*/) {}
#endif
#if defined(ACCEL_CORE_EDITION) && !defined(_WIN32)
struct Msvc;
struct Platform;
const Msvc* msvc_for(const Platform& /*platform*/) { return nullptr; }
#endif
}  // namespace accel

int main(int argc, char** argv) {
#ifdef ACCEL_CORE_EDITION
  return accel::run_natively(accel::core_edition(), ACCEL_PRODUCT_VERSION, argc, argv);
#else
  return accel::run_natively(accel::full_edition(), ACCEL_PRODUCT_VERSION, argc, argv);
#endif
}
