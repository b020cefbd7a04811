#pragma once

#include "base/json.h"
#include "model/device.h"

namespace accel {

Json accelerators_json(const Inventories& inventories);
// The devices that the APIs offer.
Json api_devices_json(const Inventories& inventories);
string devices_text(const Inventories& inventories);

}  // namespace accel
