// Which devices a test gets, and how CTest is told.
#pragma once

#include "model/device.h"
#include "testing/capability_checks.h"

namespace accel {

// Among the visible devices of one kind.
using Positions = std::vector<size_t>;

// What a test needs of the accelerators, which unlike the APIs have masks and are shared out.
struct Placement {
  size_t count = 0;                      // 0: it needs none
  const Inventory* inventory = nullptr;  // null if no kind has enough
  Positions suitable;
};

bool needs_accelerator(const Capabilities& capabilities);
// A test that names a kind and asks for two GPUs means two of that kind.
void narrow_to_one_kind(Capabilities& capabilities);
// Without a number of GPUs, the capabilities give it.
Placement place_test(const Capabilities& capabilities, size_t gpus, const TestMachine& machine);
// The test's RESOURCE_GROUPS.
string resource_groups(const Placement& placement, Integer percent);
// CTest's resource specification file.
string ctest_resources(const Inventories& inventories);
// The devices that CTest has set aside for this test; with none, as when it is run by hand, any may be used.
Positions usable_positions(const Placement& placement, const StringMap& environment);

// A launcher works with one kind: the first that has devices, else the one that was named, else the processor.
Inventory launcher_inventory(const Inventories& inventories, bool kind_is_named);
// No id, or `all`, selects every device. Throws for a hidden one.
Positions select_devices(const Inventory& inventory, const Strings& ids);
StringMap worker_environment(const Inventory& inventory, Positions positions, const StringMap& environment);

}  // namespace accel
