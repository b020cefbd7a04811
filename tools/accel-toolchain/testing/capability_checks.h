// Whether a capability holds.
#pragma once

#include "model/device.h"
#include "testing/capability.h"

namespace accel {

struct VendorsToolkit {
  Backend backend;
  optional<Toolkit> toolkit;  // none is usable
};

// What was probed for a set of capabilities, and no more.
struct TestMachine {
  Strings kinds;    // every kind of device and API
  Strings targets;  // ACCEL_TEST_TARGETS; empty: all
  Inventories inventories;
  std::vector<VendorsToolkit> toolkits;
  Probed<Version> llvm;
  Probed<Strings> processor_flags;
  Probed<StringMap> build_flags;
  StringMap environment;

  [[nodiscard]] bool is_enabled(string_view target) const { return targets.empty() || has(targets, target); }
  // Null if it was not looked for.
  [[nodiscard]] const VendorsToolkit* toolkit_of(const Vendor& vendor) const;
};

// Nothing if it holds.
optional<string> why_lacking(const Capability& capability, const TestMachine& machine);

}  // namespace accel
