// libFuzzer's entry. ACCEL_FUZZ_TARGET names the target; ACCEL_FUZZ_CORPUS gets its seeds.
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.h"
#include "system/system.h"

namespace {
const accel::FuzzTarget* chosen = nullptr;
}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  static const auto system = accel::make_native_system("fuzzer");
  const accel::StringMap& environment = system->environment();
  for (const accel::FuzzTarget& target : accel::fuzz_targets()) {
    if (accel::get(environment, "ACCEL_FUZZ_TARGET") == target.name) chosen = &target;
  }
  if (chosen == nullptr) {
    for (const accel::FuzzTarget& target : accel::fuzz_targets()) {
      system->print(accel::Stream::output, accel::format("{}\n", {target.name}));
    }
    std::exit(0);
  }
  for (size_t at = 0; at < chosen->seeds.size(); ++at) {
    const accel::Path corpus = system->absolute_path(accel::get(environment, "ACCEL_FUZZ_CORPUS"));
    system->write_file(corpus + "/seed" + std::to_string(at), chosen->seeds[at]);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
