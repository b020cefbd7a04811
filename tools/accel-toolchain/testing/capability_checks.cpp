#include "testing/capability_checks.h"

#include "choose/choose.h"
#include "choose/full/further_checks.h"

namespace accel {
namespace {

constexpr const char* left_out = "ACCEL_TEST_TARGETS leaves it out";

optional<string> lacking_llvm(const Capability& capability, const TestMachine& machine) {
  if (!machine.is_enabled("llvm")) return "ACCEL_TEST_TARGETS leaves out llvm";
  if (!machine.llvm.is_known()) return machine.llvm.reason();
  if (capability.argument.admits(*machine.llvm)) return {};
  return "LLVM is " + machine.llvm->text;
}

optional<string> lacking_toolkit(const Capability& capability, const TestMachine& machine) {
  const Vendor& vendor = *capability.vendor;
  const VendorsToolkit* found = machine.toolkit_of(vendor);
  if (found == nullptr || !found->toolkit) return format("no usable {} was found", {vendor.compiler});
  const Toolkit& toolkit = *found->toolkit;
  if (capability.subject == Capability::Subject::compiler) {
    if (capability.argument.admits(toolkit.driver().version)) return {};
    return format("{} is {}", {toolkit.driver().path, text_of(toolkit.driver().version)});
  }
  if (capability.rule != nullptr) {
    if (capability.rule->toolkit_lacks == nullptr) return {};
    return capability.rule->toolkit_lacks(toolkit);
  }
  if (toolkit.library(capability.name) != nullptr) return {};
  return format("{} {} in {} lacks it", {vendor.title, toolkit.version.text, toolkit.root});
}

optional<string> lacking_in(const Inventory& inventory, const Capability& capability) {
  const bool takes_gpus_only = capability.kinds.size() > 1;
  Integer count = 0;
  for (const Device& device : inventory.devices) {
    if (device.is_gpu || !takes_gpus_only) ++count;
    // A test may land on any visible device.
    if (capability.is_about_each_device() && !capability.rule->suits(capability.argument, device)) {
      return format("{} device {} is {}",
                    {inventory.kind, device.id, device.architecture.value_or("of unknown architecture")});
    }
  }
  if (count == 0) return why_no_device(inventory);
  if (capability.subject != Capability::Subject::gpu_count || capability.argument.admits(Version(count))) return {};
  return format("the number of visible {} devices is {}", {inventory.kind, std::to_string(count)});
}

optional<string> lacking_devices(const Capability& capability, const TestMachine& machine) {
  const bool names_its_kind = capability.kinds.size() == 1;
  Strings reasons;
  for (const string& kind : capability.kinds) {
    const Inventory* inventory = inventory_of(machine.inventories, kind);
    const bool is_enabled = machine.is_enabled(capability.target_for(kind));
    if (names_its_kind && !is_enabled) return left_out;
    if (!is_enabled || inventory == nullptr) continue;
    const optional<string> reason = lacking_in(*inventory, capability);
    if (!reason) return {};
    // Where any kind would do, those that are plainly absent are not worth a word.
    bool is_worth_a_word = names_its_kind || inventory->is_unknown() || inventory->hidden_by.has_value();
    for (const Device& device : inventory->devices) is_worth_a_word = is_worth_a_word || device.is_gpu;
    if (is_worth_a_word) reasons.push_back(*reason);
  }
  if (!reasons.empty()) return join(reasons, "; ");
  return machine.targets.empty() ? "no GPU is visible" : "no GPU of a kind in ACCEL_TEST_TARGETS is visible";
}

optional<string> lacking_variables(const CapabilityRule& rule, const TestMachine& machine) {
  if (!rule.device_kind && rule.target && !machine.is_enabled(*rule.target)) return left_out;
  for (const string& variable : rule.variables) {
    if (unquote(get(machine.environment, variable)).empty()) return variable + " is not set";
  }
  return {};
}

optional<string> lacking_flag(const string& flag, const TestMachine& machine) {
  const string& value = get(*machine.build_flags, flag);
  if (is_cmake_true(value)) return {};
  return format("the build flag {} is {}", {flag, value_or(value, "not set")});
}

}  // namespace

const VendorsToolkit* TestMachine::toolkit_of(const Vendor& vendor) const {
  for (const VendorsToolkit& found : toolkits) {
    if (found.backend == vendor.backend) return &found;
  }
  return nullptr;
}

optional<string> why_lacking(const Capability& capability, const TestMachine& machine) {
  const string& argument = capability.argument.text;
  if (capability.subject == Capability::Subject::processor) return lacking_feature(argument, *machine.processor_flags);
  if (capability.subject == Capability::Subject::build_flag) return lacking_flag(argument, machine);
  optional<string> reason;
  if (capability.rule != nullptr) reason = lacking_variables(*capability.rule, machine);
  if (!reason && !capability.kinds.empty()) reason = lacking_devices(capability, machine);
  if (!reason && capability.needs_llvm()) reason = lacking_llvm(capability, machine);
  if (!reason && capability.vendor != nullptr) reason = lacking_toolkit(capability, machine);
  return reason;
}

}  // namespace accel
