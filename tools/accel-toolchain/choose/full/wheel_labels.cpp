#include "choose/full/wheel_labels.h"

#include "choose/full/torch_choice.h"
#include "choose/variant.h"

namespace accel {
namespace {

// What follows each place where the word starts, without a separator.
Strings texts_after_word(const string& text, const string& word) {
  Strings rests;
  for (size_t at = text.find(word); at != string::npos; at = text.find(word, at + 1)) {
    if (at > 0 && text[at - 1] >= 'a' && text[at - 1] <= 'z') continue;
    const string rest = text.substr(at + word.size());
    const bool has_separator = leading(rest, "._-").size() == 1 && leading_number(rest.substr(1));
    rests.push_back(rest.substr(has_separator ? 1 : 0));
  }
  return rests;
}

void read_runtime(const string& text, WheelClaims& claims) {
  for (const Vendor& vendor : vendors()) {
    for (const string& word : {vendor.label, vendor.backend.name}) {
      for (const string& rest : texts_after_word(text, word)) {
        const optional<VariantLabel> label = parse_variant_label(vendor.label + rest);
        if (!label) continue;
        claims.backend = label->backend;
        claims.release = label->release;
      }
    }
  }
  for (const string& rest : texts_after_word(text, Backend::cpu().name)) {
    if (!claims.backend && parse_variant_label(Backend::cpu().name + rest)) claims.backend = Backend::cpu();
  }
}

bool was_published(const Version& torch, const WheelClaims& claims) {
  for (const TorchBuild& build : extras().torches.builds(Absent{})) {
    if (build.version && build.version->has_release_of(torch) && claims.covers(build.runtime)) return true;
  }
  return false;
}

// Without dots, 210 is 2.10 to some projects and 2.1.0 to others. Its runtime tells which.
optional<Version> torch_release(const string& text, const WheelClaims& claims) {
  if (const optional<Version> dotted = parse_dotted_version(text); dotted && dotted->major < 10) {
    return dotted->release();
  }
  const string run = leading(text, digits);
  if (run.size() < 2 || run.size() > 4) return {};
  const Version whole(run[0] - '0', parse_number(run.substr(1, 2)));
  const Version with_patch(run[0] - '0', run[1] - '0');
  const bool has_patch = run.size() == 3 && !was_published(whole, claims) && was_published(with_patch, claims);
  return has_patch ? with_patch : whole;
}

}  // namespace

WheelClaims read_claims(string_view given) {
  // The word before torch's may end in a letter.
  const string text = replace_all(replace_all(lower(given), "torch", ".torch"), "cpupt", "cpu.pt");
  WheelClaims claims;
  read_runtime(text, claims);
  for (const char* word : {"pt", "torch"}) {
    for (const string& rest : texts_after_word(text, word)) {
      if (const optional<Version> release = torch_release(rest, claims)) claims.torch = release;
    }
  }
  claims.takes_later_torches = claims.torch && contains(text, "andhigher");
  if (contains(text, "cxx11abitrue")) claims.cxx11_abi = true;
  if (contains(text, "cxx11abifalse")) claims.cxx11_abi = false;
  return claims;
}

optional<string> why_unfit(const WheelClaims& claims, const Demand& torch) {
  if (claims.torch) {
    const int order = torch.version.compare(*claims.torch);
    if (order < 0 || (order > 0 && !claims.takes_later_torches)) return "it is for torch " + claims.torch->text;
  }
  if (claims.backend) {
    const Vendor* vendor = vendor_for(claims.backend);
    const bool is_compared = vendor != nullptr && claims.release && torch.release;
    const bool is_other = is_compared && (vendor->minors_can_mix ? claims.release->major != torch.release->major
                                                                 : torch.release->compare(*claims.release) != 0);
    if (claims.backend != torch.backend || is_other) {
      return "it is for " + runtime_title(*claims.backend, claims.release);
    }
  }
  if (claims.cxx11_abi && torch.cxx11_abi && claims.cxx11_abi != torch.cxx11_abi) return "it has the other C++ ABI";
  return {};
}

Integer distance_from(const WheelClaims& claims, const Demand& torch) {
  constexpr Integer unknown = 100;
  if (claims.backend && !claims.release) return 0;
  if (!claims.release || !claims.release->minor || !torch.release) return claims.backend ? unknown : 3 * unknown;
  const Integer minors = *claims.release->minor - torch.release->minor.value_or(0);
  return minors <= 0 ? -minors : unknown + minors;
}

}  // namespace accel
