#include "decide/capabilities.h"

#include "base/errors.h"
#include "decide/runtime.h"

namespace accel {
namespace {

// LLVM's names that the kernel spells otherwise, and those for several flags at once: `,` is and, `|` is or.
constexpr View processor_aliases =
    "avx512=avx512f,avx512bw,avx512cd,avx512dq,avx512vl vnni=avx512vnni|avxvnni sse3=pni bmi=bmi1 lzcnt=abm sha=shani "
    "pclmul=pclmulqdq neon=asimd dotprod=asimddp fullfp16=asimdhp";
constexpr View processor_features =
    "sse sse2 ssse3 sse41 sse42 popcnt aes avx avx2 fma f16c bmi2 gfni vaes avxvnni avx512f avx512bw avx512cd avx512dq "
    "avx512vl avx512ifma avx512vbmi avx512vbmi2 avx512vnni avx512bitalg avx512vpopcntdq avx512bf16 avx512fp16 amxtile "
    "amxint8 amxbf16 amxfp16 sve sve2 sme i8mm bf16";

string bare_feature(View name) { return join(split(lower(name), "._-"), ""); }

string flags_meant_by(const string& feature) {
  const string alias = before(after(fill(" {} ", {processor_aliases}), fill(" {}=", {feature})), " ");
  return has(split(processor_features), feature) ? feature : alias;
}

string lacking_feature(const Capability& capability, const Abilities& abilities) {
  Words present;
  for (const string& flag : abilities.processor_flags) present.push_back(bare_feature(flag));
  for (const string& needed : split(flags_meant_by(bare_feature(capability.argument)), ",")) {
    if (!has(present, before(needed, "|")) && !has(present, after(needed, "|")))
      return "the processor lacks " + replace_all(needed, "|", " and ");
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
  if (capability.name == "cudagraph")
    return Version(toolkit.version).major >= 10 ? "" : fill("CUDA {} has no graphs", {toolkit.version});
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

bool argument_is_valid(const Capability& capability) {
  const string& name = capability.name;
  const string& argument = capability.argument;
  const bool is_version = consists_of(argument, "0123456789.") && Version(argument).text().size() == argument.size();
  if (name == "flag") return consists_of(argument, name_characters) && !capability.at_least;
  if (name == "cpu")
    return !contains(capability.text, ":") || (!flags_meant_by(bare_feature(argument)).empty() && !capability.at_least);
  if (name == "gpus") return is_version && number(argument) > 0;
  if (name == "compute") {
    // Code for 9.0a runs on 9.0 alone, so "at least" means nothing there.
    const string plain =
        ends_with(argument, "a") || ends_with(argument, "f") ? argument.substr(0, argument.size() - 1) : argument;
    return Version(plain).release() == plain && !plain.empty() &&
           (Version(plain).minor >= 0 || Version(plain).major < 20) &&
           (plain == argument || (!capability.at_least && Version(plain).minor >= 0));
  }
  const bool takes_version = name == "llvm" || (capability.vendor != nullptr && name == capability.vendor->compiler);
  return !contains(capability.text, ":") || (takes_version && is_version);
}

}  // namespace

Capability parse_capability(const string& text, const Words& kinds) {
  Capability capability;
  capability.text = text;
  const string& name = capability.name = lower(before(text, ":"));
  capability.argument = after(text, ":");
  capability.at_least = ends_with(capability.argument, "+");
  if (capability.at_least) capability.argument.pop_back();

  Words names =
      split("gpu gpus compute cudagraph nvptx matrixcore hexagon hexagon-toolchain adreno-opencl llvm cpu flag");
  append(names, kinds);
  for (const Vendor* vendor : vendors()) {
    names.push_back(vendor->compiler);
    for (const Library& library : vendor->libraries) names.emplace_back(library.name);
    if (name == vendor->compiler || vendor->library(name) != nullptr) capability.vendor = vendor;
  }
  if (!has(names, name)) throw UsageError(fill("unknown capability '{}'{}", {text, suggestion(name, names)}));
  if (!argument_is_valid(capability)) {
    throw UsageError(fill(
        "the capability '{}' is malformed; write as in cuda, gpus:2+, compute:8.0+, nvcc:12.4, cpu:avx2 or flag:USE_X",
        {text}));
  }
  if (has(kinds, name)) capability.kinds = {name};
  if (name == "gpu" || name == "gpus") capability.kinds = kinds;
  if (name == "compute" || name == "cudagraph" || name == "nvptx") capability.kinds = {"cuda"};
  if (name == "matrixcore") capability.kinds = {"rocm"};
  if (name == "cudagraph") capability.vendor = vendor_named("cuda");
  return capability;
}

Words parse_test_targets(View text, const Words& kinds) {
  Words known = split("llvm nvptx hexagon cpu");
  append(known, kinds);
  Words targets;
  // As in TVM, a target may carry flags: "llvm -mcpu=skylake".
  for (const string& entry : split(unquote(text), ";,")) {
    for (const string& word : list_items(lower(before(entry, " -")))) {
      if (!has(known, word))
        throw UsageError(fill("unknown kind '{}' in ACCEL_TEST_TARGETS{}", {word, suggestion(word, known)}));
      targets.push_back(word);
    }
  }
  return targets;
}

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
