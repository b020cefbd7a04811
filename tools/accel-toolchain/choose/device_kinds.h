// The kinds of device, and what an inventory of one gives cause to say.
#pragma once

#include "vendors/registry.h"

namespace accel {

// The custom backend that PADDLE_XCCL_BACKEND names comes first.
Strings accelerator_kinds(const StringMap& environment);
// Those, and the APIs.
Strings all_kinds(const StringMap& environment);
// A name that no vendor has is a custom backend's.
DeviceKind describe_kind(const string& name);

Findings inventory_findings(const Inventory& inventory);
string why_no_device(const Inventory& inventory);

}  // namespace accel
