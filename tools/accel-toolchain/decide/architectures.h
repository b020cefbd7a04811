// Which architectures a build is for.
#pragma once

#include "decide/facts.h"

namespace accel {

// Whether they will come from the visible devices, which then have to be probed.
bool architectures_need_devices(const Request& request, const Vendor& vendor);

Architectures choose_architectures(const Request& request, const Facts& facts, const Vendor& vendor,
                                   const Toolkit& toolkit, Findings& findings);

// Those that torch itself carries code for; none if it does not say.
Architectures torch_architectures(const Torch& torch, const Vendor& vendor);

// Passes over the words that are not this vendor's.
Architectures read_architectures(const Vendor& vendor, const Words& words);

// A kernel may list several vendors' architectures. Throws a UsageError for a word that is nobody's.
void check_kernel_architectures(const Words& words);

}  // namespace accel
