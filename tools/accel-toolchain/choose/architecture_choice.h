// Which architectures a build is for.
#pragma once

#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

// Whether they will come from the visible devices.
bool architectures_follow_devices(const Request& request, const Vendor& vendor);

bool asks_for_architectures(const Request& request, const Vendor& vendor);

Architectures choose_architectures(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit,
                                   Findings& findings);

// Those that torch itself carries code for; none if it does not say.
Architectures torch_architectures(const Probed<Torch>& torch, const Vendor& vendor);

}  // namespace accel
