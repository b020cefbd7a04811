// Which of a vendor's toolkits wins: pins bind, hints lead, and otherwise the nearest to torch's by place.
#pragma once

#include "decide/verdict.h"

namespace accel {

void choose_toolkit(const Request& request, const Facts& facts, const VendorFacts& vendor, Verdict& verdict);

// `reason` is why its toolkit lost, if that is usable.
void report_ignored_hint(const VendorFacts& vendor, const Lead& hint, const string& reason, Findings& findings);

}  // namespace accel
