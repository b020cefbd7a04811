// What building with one toolkit would mean: its host compiler, its architectures, and all that is wrong with it.
#pragma once

#include "decide/facts.h"

namespace accel {

struct Assessment {
  Build build;
  Findings findings;
  long distance = 0;  // from the toolkit that torch wants
};

Assessment assess(const Request& request, const Facts& facts, const VendorFacts& vendor, const Toolkit& toolkit);

bool host_compiler_fits(const HostCompiler& compiler, const Toolkit& toolkit);

}  // namespace accel
