// What accel_add_test asks: which devices to reserve for a test, and whether it can run.
#pragma once

#include "testing/capability_probe.h"

namespace accel {

struct TestNeeds {
  Strings requirements;
  size_t gpus = 0;
  Integer percent = 100;  // of each device
};

// The test's RESOURCE_GROUPS; nothing if it gets no device.
optional<string> plan_test(CapabilityProbe& probe, const TestNeeds& needs);

struct TestStart {
  Strings reasons;           // why it cannot run
  bool is_required = false;  // so those make it fail, where otherwise it is skipped
  StringMap environment;     // confines it to its devices
};
TestStart prepare_test(CapabilityProbe& probe, const TestNeeds& needs);

}  // namespace accel
