#include "decide/capabilities.h"

#include "decide/runtime.h"

namespace accel {
namespace {

string lacking_feature(const Capability& capability, const Abilities& abilities) {
  Words present;
  for (const string& flag : abilities.processor_flags) present.push_back(bare_feature(flag));
  for (const string& needed : split(flags_meant_by(capability.argument), ",")) {
    if (!has(present, before(needed, "|")) && !has(present, after(needed, "|"))) {
      return "the processor lacks " + replace_all(needed, "|", " and ");
    }
  }
  return {};
}

bool version_suits(const Capability& capability, const string& version) {
  const int order = Version(version).compare(Version(capability.argument));
  return Version(version).known() && (order == 0 || (order > 0 && capability.at_least));
}

string lacking_llvm(const Capability& capability, const Abilities& abilities) {
  if (!abilities.enabled("llvm")) return "ACCEL_TEST_TARGETS leaves out llvm";
  if (abilities.llvm_version.empty()) return "no working llvm-config or llc is on PATH";
  return version_suits(capability, abilities.llvm_version) ? "" : "LLVM is " + abilities.llvm_version;
}

string lacking_toolkit(const Capability& capability, const Abilities& abilities) {
  size_t at = 0;
  while (vendors()[at] != capability.vendor) ++at;
  const Toolkit& toolkit = abilities.toolkits[at];
  if (!toolkit.usable()) return toolkit.broken;
  if (capability.name == capability.vendor->compiler) {
    return version_suits(capability, toolkit.compiler_version)
               ? ""
               : fill("{} is {}", {toolkit.compiler, toolkit.compiler_version});
  }
  if (capability.name == "cudagraph") {
    return Version(toolkit.version).major >= 10 ? "" : fill("CUDA {} has no graphs", {toolkit.version});
  }
  return get(toolkit.libraries, capability.name).empty()
             ? fill("{} {} in {} lacks it", {capability.vendor->title, toolkit.version, toolkit.root})
             : "";
}

string lacking_in(const Inventory& inventory, const Capability& capability) {
  const bool any_kind = capability.kinds.size() > 1;
  size_t count = 0;
  for (const Device& device : inventory.devices) {
    count += device.is_gpu || !any_kind ? 1 : 0;
    // A test may land on any visible device.
    if (is_about_each_device(capability) && !device_suits(capability, device)) {
      return fill("{} device {} is {}",
                  {inventory.kind, device.id, either(device.architecture, "of unknown architecture")});
    }
  }
  if (count == 0) return why_no_device(inventory);
  const string found = std::to_string(count);
  return capability.name != "gpus" || version_suits(capability, found)
             ? ""
             : fill("the number of visible {} devices is {}", {inventory.kind, found});
}

string lacking_devices(const Capability& capability, const Abilities& abilities) {
  Words reasons;
  for (const string& kind : capability.kinds) {
    const Inventory* inventory = inventory_of(abilities.inventories, kind);
    const bool enabled = abilities.enabled(capability.name == "nvptx" ? capability.name : kind);
    if (capability.kinds.size() == 1 && !enabled) return "ACCEL_TEST_TARGETS leaves it out";
    if (!enabled || inventory == nullptr) continue;
    const string reason = lacking_in(*inventory, capability);
    if (reason.empty()) return {};
    if (capability.kinds.size() == 1 || reason != fill("no {} device is visible", {kind})) reasons.push_back(reason);
  }
  return either(join(reasons, "; "),
                abilities.targets.empty() ? "no GPU is visible" : "no GPU of a kind in ACCEL_TEST_TARGETS is visible");
}

// These two are reached over a link that only their variables describe.
string lacking_remote(const Capability& capability, const Abilities& abilities) {
  const bool adreno = capability.name == "adreno-opencl";
  if (!abilities.enabled(adreno ? "opencl" : "hexagon")) return "ACCEL_TEST_TARGETS leaves it out";
  const View needed = adreno                         ? "RPC_TARGET"
                      : capability.name == "hexagon" ? "HEXAGON_TOOLCHAIN ANDROID_SERIAL_NUMBER"
                                                     : "HEXAGON_TOOLCHAIN";
  for (const string& variable : split(needed)) {
    if (unquote(get(abilities.environment, variable)).empty()) return variable + " is not set";
  }
  return {};
}

bool is_remote(const Capability& capability) {
  return starts_with(capability.name, "hexagon") || capability.name == "adreno-opencl";
}

}  // namespace

bool is_about_each_device(const Capability& capability) {
  return capability.name == "compute" || capability.name == "matrixcore";
}

bool device_suits(const Capability& capability, const Device& device) {
  const string& own = device.architecture;
  if (capability.name == "matrixcore") {
    // MFMA on the CDNA chips, WMMA from RDNA 3 on.
    return own == "gfx908" || own == "gfx90a" || starts_with(own, "gfx94") || starts_with(own, "gfx95") ||
           (own.size() == 7 && number(own.substr(3, 2)) >= 11);
  }
  const Version wanted(capability.argument);
  const bool in_family = Version(own).major == wanted.major && Version(own).minor >= wanted.minor;
  return ends_with(capability.argument, "f") ? in_family : version_suits(capability, own);
}

string why_lacking(const Capability& capability, const Abilities& abilities) {
  const string& name = capability.name;
  if (name == "cpu") return lacking_feature(capability, abilities);
  if (name == "flag") {
    const string& value = get(abilities.build_flags, capability.argument);
    return is_true(value) ? "" : fill("the build flag {} is {}", {capability.argument, either(value, "not set")});
  }
  if (is_remote(capability)) return lacking_remote(capability, abilities);
  string reason = capability.kinds.empty() ? "" : lacking_devices(capability, abilities);
  if (reason.empty() && (name == "llvm" || name == "nvptx")) reason = lacking_llvm(capability, abilities);
  if (reason.empty() && capability.vendor != nullptr) reason = lacking_toolkit(capability, abilities);
  return reason;
}

bool are_related(const Capability& promised, const Capability& lacking) {
  for (const string& kind : promised.kinds) {
    if (has(lacking.kinds, kind)) return true;
  }
  const bool named_by_argument = promised.name == "flag" || promised.name == "cpu";
  return promised.name == lacking.name && (!named_by_argument || promised.argument == lacking.argument);
}

}  // namespace accel
