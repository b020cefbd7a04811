// Capabilities: the words that `has`, CTest and pytest use for what a test needs.
#pragma once

#include "decide/facts.h"

namespace accel {

struct Capability {
  string text;
  string name;      // before the colon
  string argument;  // after it, without the `+`
  bool at_least = false;
  Words kinds;                     // of device or API that it is about
  const Vendor* vendor = nullptr;  // whose toolkit it is about
};

using Capabilities = std::vector<Capability>;

// What was probed for a set of capabilities, and no more.
struct Abilities {
  Words kinds;    // every kind of device and API
  Words targets;  // ACCEL_TEST_TARGETS; empty: all
  Inventories inventories;
  std::vector<Toolkit> toolkits;  // as vendors() orders them; broken where there is none
  string llvm_version;
  Words processor_flags;
  Table build_flags;
  Table environment;

  [[nodiscard]] bool enabled(View kind) const { return targets.empty() || has(targets, kind); }
};

// Throws a UsageError for an unknown one.
Capability parse_capability(const string& text, const Words& kinds);
Words parse_test_targets(View text, const Words& kinds);

// A processor feature's name without its punctuation, in which LLVM and the kernel differ.
string bare_feature(View name);
// The kernel's flags for a feature, where `,` is and and `|` is or; empty for an unknown one.
string flags_meant_by(View name);

// Empty if it holds.
string why_lacking(const Capability& capability, const Abilities& abilities);
// Whether one device meets a capability that is about each device by itself.
bool device_suits(const Capability& capability, const Device& device);
bool is_about_each_device(const Capability& capability);
// Whether the lack of `promised`, from ACCEL_REQUIRE, could be the cause of the other's lack.
bool are_related(const Capability& promised, const Capability& lacking);

}  // namespace accel
