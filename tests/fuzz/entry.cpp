// libFuzzer's entry. ACCEL_FUZZ_TARGET names the target; ACCEL_FUZZ_CORPUS gets its seeds.
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.h"
#include "host/environment.h"
#include "host/system.h"
#include "host/writing.h"

namespace {
const accel::FuzzTarget* chosen = nullptr;
}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const accel::Table& environment = accel::host::environment();
  for (const accel::FuzzTarget& target : accel::fuzz_targets()) {
    if (accel::get(environment, "ACCEL_FUZZ_TARGET") == target.name) chosen = &target;
  }
  if (chosen == nullptr) {
    for (const accel::FuzzTarget& target : accel::fuzz_targets()) {
      accel::host::print(accel::fill("{}\n", {target.name}));
    }
    std::exit(0);
  }
  for (size_t at = 0; at < chosen->seeds.size(); ++at) {
    accel::host::write_file(accel::get(environment, "ACCEL_FUZZ_CORPUS") + "/seed" + std::to_string(at),
                            chosen->seeds[at]);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
