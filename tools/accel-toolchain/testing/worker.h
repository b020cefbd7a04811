// Confining a test or a launcher's worker to some of the devices.
#pragma once

#include "model/device.h"

namespace accel {

// Among the visible devices of one kind.
using Positions = std::vector<size_t>;

// A launcher works with one kind: the first that has devices, else the one that was named, else the processor.
Inventory launcher_inventory(const Inventories& inventories, bool kind_is_named);
// No id, or `all`, selects every device. Throws for a hidden one.
Positions select_devices(const Inventory& inventory, const Strings& ids);
StringMap worker_environment(const Inventory& inventory, Positions positions, const StringMap& environment);

}  // namespace accel
