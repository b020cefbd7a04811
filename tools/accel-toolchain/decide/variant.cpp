#include "decide/variant.h"

namespace accel {
namespace {

string undotted(const Version& version) { return replace_all(version.release(), ".", ""); }

// Takes a word off the front of the text, if it is there.
bool take(View& text, View word) {
  const bool there = starts_with(text, word);
  if (there) text.remove_prefix(word.size());
  return there;
}

string take_numbers(View& text, size_t most) {
  string taken = leading(text, digits);
  for (; !taken.empty() && most > 1 && text.substr(taken.size(), 1) == "."; --most) {
    const string next = leading(text.substr(taken.size() + 1), digits);
    if (next.empty()) break;
    taken += "." + next;
  }
  text.remove_prefix(taken.size());
  return taken;
}

// cu92, cu121, cu1210, rocm60 and rocm101: a major that starts with 1 has two digits.
Version with_dot(const string& run) {
  const size_t major_digits = run[0] == '1' ? 2 : 1;
  return Version(run.size() > major_digits ? fill("{}.{}", {run.substr(0, major_digits), run.substr(major_digits)})
                                           : run);
}

void take_backend(View& text, Variant& variant) {
  if (take(text, "cpu")) variant.backend = "cpu";
  for (const Vendor* vendor : vendors()) {
    View rest = text;
    if (!variant.backend.empty() || !take(rest, vendor->label)) continue;
    // A dot after cu121 starts the next segment of the local version.
    const bool complete = !vendor->dotted_label && leading(rest, digits).size() > 2;
    const string numbers = take_numbers(rest, complete ? 1 : 3);
    if (numbers.empty()) continue;
    // vLLM writes ROCm 6.2.4 as rocm624.
    const bool has_patch =
        vendor->dotted_label && numbers.size() == 3 && numbers[0] != '1' && !starts_with(rest, "torch");
    variant.release = Version(
        (contains(numbers, ".") ? Version(numbers) : with_dot(has_patch ? numbers.substr(0, 2) : numbers)).release());
    variant.backend = vendor->backend;
    text = rest;
  }
}

string styled_label(const Request& request, const Facts& facts, const Verdict& verdict) {
  const Vendor* vendor = verdict.vendor;
  const Version release(verdict.release);
  const Version torch(facts.torch.version);
  const string word = vendor == nullptr ? "cpu" : vendor->label;
  const bool dotted = vendor != nullptr && vendor->dotted_label;
  const bool new_abi = facts.torch.cxx11_abi == "true";
  if (request.style == "colossalai") return fill("+torch{}{}{}", {torch.release(), word, release.release()});
  if (request.style == "flash-attn") {
    return fill("+{}{}torch{}cxx11abi{}", {word, dotted ? undotted(release) : before(release.release(), "."),
                                           torch.release(), new_abi ? "TRUE" : "FALSE"});
  }
  if (request.style == "kernels") {
    const string abi = facts.system != "linux" ? "" : new_abi ? "-cxx11" : "-cxx98";
    return fill("torch{}{}-{}{}-{}-{}", {undotted(torch), abi, word, undotted(release), facts.machine, facts.system});
  }
  return fill("+{}{}", {word, dotted ? release.release() : undotted(release)});
}

}  // namespace

Words variant_styles() { return split("torch colossalai flash-attn kernels"); }

bool style_needs_torch(const Request& request) {
  return request.label.empty() && !request.style.empty() && request.style != "torch";
}

void name_variant(const Request& request, const Facts& facts, Verdict& verdict) {
  if (verdict.vendor != nullptr) {
    const string declared = vendor_of(facts.torch) == verdict.vendor ? verdict.vendor->torch_release(facts.torch) : "";
    verdict.release =
        Version(either(declared, verdict.build.toolkit != nullptr ? verdict.build.toolkit->version : "")).release();
  }
  if (!request.label.empty()) {
    verdict.label = "+" + request.label;
    return;
  }
  if (verdict.backend.empty() || (verdict.vendor != nullptr && verdict.release.empty())) return;
  if (style_needs_torch(request) && !facts.torch.found()) return;
  const bool names_abi = request.style == "flash-attn" || (request.style == "kernels" && facts.system == "linux");
  if (names_abi && facts.torch.cxx11_abi.empty()) {
    verdict.findings.error(
        "abi-unknown",
        fill("the style {} names torch's C++ ABI, which nothing in {} shows", {request.style, facts.torch.path}),
        "Use another style, or set the label outright with ACCEL_LABEL.");
    return;
  }
  verdict.label = styled_label(request, facts, verdict);
}

Variant read_variant(View local) {
  const string lowered = lower(local);
  View text = lowered;
  Variant variant;
  if (take(text, "torch")) variant.torch = Version(take_numbers(text, 3));
  take_backend(text, variant);
  if (take(text, "torch")) variant.torch = Version(take_numbers(text, 3));
  if (take(text, "cxx11abi")) variant.cxx11_abi = take(text, "true") ? "true" : take(text, "false") ? "false" : "";
  // The rest of its segment, as in rocm7.10.0a20251124, still belongs to it; "cpuinfo" is another word.
  const string rest = leading(text, name_characters);
  if (variant.backend.empty() || (variant.backend == "cpu" && !rest.empty())) return {};
  variant.length = lowered.size() - text.size() + rest.size();
  return variant;
}

string variant_package_name(const string& name, const Request& request, const Verdict& verdict) {
  const Version release(verdict.release);
  // Undotted labels belong to runtimes whose minors are compatible, so the major names the package.
  const string suffix = !request.label.empty()      ? replace_all(request.label, ".", "-")
                        : verdict.vendor == nullptr ? "cpu"
                        : verdict.vendor->dotted_label
                            ? fill("{}-{}", {verdict.vendor->label, replace_all(release.release(), ".", "-")})
                            : fill("{}{}x", {verdict.backend, std::to_string(release.major)});
  return ends_with(name, "-" + suffix) ? name : fill("{}-{}", {name, suffix});
}

}  // namespace accel
