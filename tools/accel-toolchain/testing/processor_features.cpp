// Processor features, which LLVM and the kernel name differently.
#include "testing/capability.h"

namespace accel {
namespace {

constexpr string_view plain_features =
    "sse sse2 ssse3 sse41 sse42 popcnt aes avx avx2 fma f16c bmi2 gfni vaes avxvnni avx512f avx512bw avx512cd avx512dq "
    "avx512vl avx512ifma avx512vbmi avx512vbmi2 avx512vnni avx512bitalg avx512vpopcntdq avx512bf16 avx512fp16 amxtile "
    "amxint8 amxbf16 amxfp16 sve sve2 sme i8mm bf16";

string without_punctuation(string_view name) { return join(split(lower(name), "._-"), ""); }

// Each entry is needed, and `|` separates the flags of which one will do.
Strings flags_meant_by(string_view name) {
  // LLVM's names that the kernel spells otherwise, and those for several flags at once.
  static const StringMap aliases = {{"avx512", "avx512f avx512bw avx512cd avx512dq avx512vl"},
                                    {"vnni", "avx512vnni|avxvnni"},
                                    {"sse3", "pni"},
                                    {"bmi", "bmi1"},
                                    {"lzcnt", "abm"},
                                    {"sha", "shani"},
                                    {"pclmul", "pclmulqdq"},
                                    {"neon", "asimd"},
                                    {"dotprod", "asimddp"},
                                    {"fullfp16", "asimdhp"}};
  const string feature = without_punctuation(name);
  if (has(split(plain_features), feature)) return {feature};
  return split(get(aliases, feature));
}

}  // namespace

bool is_processor_feature(string_view name) { return !flags_meant_by(name).empty(); }

optional<string> lacking_feature(string_view name, const Strings& flags) {
  Strings present;
  for (const string& flag : flags) present.push_back(without_punctuation(flag));
  for (const string& needed : flags_meant_by(name)) {
    const Strings alternatives = split(needed, "|");
    bool is_there = false;
    for (const string& flag : alternatives) is_there = is_there || has(present, flag);
    if (!is_there) return "the processor lacks " + join(alternatives, " and ");
  }
  return {};
}

}  // namespace accel
