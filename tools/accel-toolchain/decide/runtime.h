// Whether what is built, or was built, can run on the visible devices.
#pragma once

#include "decide/verdict.h"

namespace accel {

// The driver's floor always; with --runtime, also that torch and the build have code for every device.
void check_devices(const Request& request, const Facts& facts, Verdict& verdict);

// `owner` names whose code it is; `release` is that of the compiler that made its portable code.
void check_coverage(const Vendor& vendor, const Architectures& built, const string& release, const Inventory& inventory,
                    View owner, View fix, Findings& findings);

// Why an inventory has no devices.
string why_no_device(const Inventory& inventory);

}  // namespace accel
