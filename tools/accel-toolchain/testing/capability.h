// Capabilities: the words that `has`, CTest and pytest use for what a test needs.
#pragma once

#include "base/text.h"
#include "extras/extras.h"
#include "vendors/registry.h"

namespace accel {

struct Capability {
  enum class Subject { device, any_gpu, gpu_count, llvm, processor, build_flag, compiler, library, vendors_own };

  string text;
  string name;  // before the colon
  CapabilityArgument argument;
  Subject subject = Subject::device;
  Strings kinds;                         // of device or API that it is about
  const Vendor* vendor = nullptr;        // whose toolkit it is about
  const CapabilityRule* rule = nullptr;  // if it is a vendor's own

  [[nodiscard]] bool needs_llvm() const;
  // Whether each device meets it or not by itself.
  [[nodiscard]] bool is_about_each_device() const;
  // The word in ACCEL_TEST_TARGETS that enables it for a kind.
  [[nodiscard]] string target_for(const string& kind) const;
};
using Capabilities = std::vector<Capability>;

// Such as gpus:2+, cpu:avx2 or flag:USE_X. Throws a UsageError for an unknown one.
Capability parse_capability(const string& text, const Strings& kinds);
// From ACCEL_TEST_TARGETS, in TVM's form:  llvm -mcpu=skylake;cpu
Strings parse_test_targets(string_view text, const Strings& kinds);
// Whether the lack of `promised`, from ACCEL_REQUIRE, could be the cause of the other's lack.
bool are_related(const Capability& promised, const Capability& lacking);

bool is_processor_feature(string_view name);
// What the kernel's flags lack of a feature; nothing if it is there.
optional<string> lacking_feature(string_view name, const Strings& flags);

}  // namespace accel
