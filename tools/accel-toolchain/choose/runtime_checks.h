// Whether what is built, or was built, can run on the visible devices.
#pragma once

#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

// The driver's floor always; with --runtime, also that torch and the build have code for every device.
Findings check_runtime(const Machine& machine, const Plan& plan);

struct DeviceCode {
  string owner;  // "torch 2.5.1", "this build"
  Architectures architectures;
  optional<Version> release;  // of the compiler that made its portable code
  string remedy;              // with {} for an architecture that it lacks
};

Findings check_coverage(const Vendor& vendor, const DeviceCode& code, const Inventory& inventory);

}  // namespace accel
