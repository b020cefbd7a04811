// The kinds of device, and what an inventory of one gives cause to say.
#pragma once

#include "vendors/registry.h"

namespace accel {

Findings inventory_findings(const Inventory& inventory);
string why_no_device(const Inventory& inventory);

}  // namespace accel
