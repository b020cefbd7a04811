// Which vendor a build is for.
#pragma once

#include "decide/verdict.h"

namespace accel {

// The vendor that the request, a pin or torch settles on before any toolkit is known; null if they settle none.
const VendorFacts* demanded_vendor(const Request& request, const Facts& facts);

// Sets the verdict's backend, and returns its vendor's facts; null for cpu.
const VendorFacts* choose_backend(const Request& request, const Facts& facts, Verdict& verdict);

}  // namespace accel
