// Probing what a set of capabilities is about, and nothing else.
#pragma once

#include "base/request.h"
#include "cli/arguments.h"
#include "decide/capabilities.h"

namespace accel {

class Prober {
 public:
  explicit Prober(const Arguments& arguments);

  [[nodiscard]] Capabilities parse(const Words& texts) const;
  // Adds what these need to the abilities. Nothing is probed twice.
  void probe(const Capabilities& capabilities);
  // Whether ACCEL_REQUIRE turns this capability's lack from a skip into a failure.
  bool is_required(const Capability& lacking);

  Abilities abilities;

 private:
  void probe_kinds(const Capabilities& capabilities, bool of_apis);
  void probe_toolkit(size_t index);

  const Arguments& arguments_;
  Request request_;
  Capabilities required_;
  Words done_;
};

}  // namespace accel
