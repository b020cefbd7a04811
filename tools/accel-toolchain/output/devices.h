#pragma once

#include "base/json.h"
#include "devices/device.h"

namespace accel {

// The accelerators, or else the devices that the APIs offer.
Json devices_json(const Inventories& inventories, bool of_apis);
string devices_text(const Inventories& inventories);

// CTest's resource specification: a type for each kind, and 100 slots on each device, whose id is its position.
string ctest_resources(const Inventories& inventories);

}  // namespace accel
