// Probing what a set of capabilities is about, and nothing else.
#pragma once

#include "system/system.h"
#include "testing/capability_checks.h"

namespace accel {

// Where a project's build flags come from.
struct BuildFlagSources {
  StringMap given;
  optional<Setting> record;  // a package or binary
};

class CapabilityProbe {
 public:
  CapabilityProbe(const System& system, Request request, BuildFlagSources flags);

  [[nodiscard]] const TestMachine& machine() const { return machine_; }
  [[nodiscard]] Capabilities parse(const Strings& texts) const;
  // Adds what these need to the machine. Nothing is probed twice.
  void probe(const Capabilities& capabilities);
  // Whether ACCEL_REQUIRE turns this capability's lack from a skip into a failure.
  bool is_required(const Capability& lacking);

 private:
  void probe_kinds(const Capabilities& capabilities, bool of_apis);
  [[nodiscard]] optional<Toolkit> find_toolkit(const Vendor& vendor) const;
  [[nodiscard]] StringMap find_build_flags() const;

  const System& system_;
  Request request_;
  BuildFlagSources flags_;
  Capabilities required_;
  TestMachine machine_;
};

}  // namespace accel
