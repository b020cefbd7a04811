// Reading capabilities and test targets as people write them.
#include "base/errors.h"
#include "decide/capabilities.h"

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

bool argument_is_valid(const Capability& capability) {
  const string& name = capability.name;
  const string& argument = capability.argument;
  const bool is_version = consists_of(argument, "0123456789.") && Version(argument).text().size() == argument.size();
  if (name == "flag") return consists_of(argument, name_characters) && !capability.at_least;
  if (name == "cpu") {
    return !contains(capability.text, ":") || (!flags_meant_by(argument).empty() && !capability.at_least);
  }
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

string bare_feature(View name) { return join(split(lower(name), "._-"), ""); }

string flags_meant_by(View name) {
  const string feature = bare_feature(name);
  const string alias = before(after(fill(" {} ", {processor_aliases}), fill(" {}=", {feature})), " ");
  return has(split(processor_features), feature) ? feature : alias;
}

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
      if (!has(known, word)) {
        throw UsageError(fill("unknown kind '{}' in ACCEL_TEST_TARGETS{}", {word, suggestion(word, known)}));
      }
      targets.push_back(word);
    }
  }
  return targets;
}

}  // namespace accel
