// Which devices a test or a worker gets, and the variables that confine it to them.
#pragma once

#include "decide/capabilities.h"

namespace accel {

using Positions = std::vector<size_t>;

// What a test needs of the accelerators, which unlike the APIs have masks and are shared out.
struct Placement {
  size_t count = 0;                      // 0: it needs none
  const Inventory* inventory = nullptr;  // null if no kind has enough
  Positions suitable;
};

bool needs_accelerator(const Capability& capability);
// A test that asks for cuda and two GPUs means two CUDA devices.
void narrow_to_one_kind(Capabilities& capabilities);
Placement place_test(const Capabilities& capabilities, size_t gpus, const Abilities& abilities);

// The test's RESOURCE_GROUPS.
string resource_groups(const Placement& placement, long percent);
// The devices that CTest has set aside for this test; with none, as when it is run by hand, any may be used.
Positions usable_positions(const Placement& placement, const Table& environment);

// The positions of these ids among the visible devices; none or `all` is every one. Throws for a hidden one.
Positions select_devices(const Inventory& inventory, const Words& ids);

Table worker_environment(const Inventory& inventory, Positions positions, const Table& environment);

}  // namespace accel
