#include "choose/variant.h"

#include "vendors/registry.h"

namespace accel {
namespace {

string undotted(const string& release) { return replace_all(release, ".", ""); }

// Takes up to `most` dotted numbers off the text.
string take_numbers(string& text, size_t most) {
  string taken = leading(text, digits);
  for (; !taken.empty() && most > 1 && text.substr(taken.size(), 1) == "."; --most) {
    const string next = leading(text.substr(taken.size() + 1), digits);
    if (next.empty()) break;
    taken += "." + next;
  }
  remove_prefix(text, taken);
  return taken;
}

// 92, 121, 1210, 60 and 101: a major that starts with 1 has two digits.
string with_dot(string run) {
  const size_t major_digits = run[0] == '1' ? 2 : 1;
  if (run.size() > major_digits) run.insert(major_digits, ".");
  return run;
}

// Takes the vendor's word and release off the text, if they are there.
bool take_vendor(string& text, const Vendor& vendor, VariantLabel& label) {
  string rest = text;
  if (!remove_prefix(rest, vendor.label)) return false;
  if (vendor.label_form == LabelForm::bare) {
    // Another word may start with it.
    if (!leading(rest, name_characters).empty() && !starts_with(rest, "torch")) return false;
    label.backend = vendor.backend;
    text = rest;
    return true;
  }
  const bool is_dotted = vendor.label_form == LabelForm::dotted;
  // A dot after a complete undotted release starts the next segment of the local version.
  const bool is_complete = !is_dotted && leading(rest, digits).size() > 2;
  string numbers = take_numbers(rest, is_complete ? 1 : 3);
  if (numbers.empty()) return false;
  if (!contains(numbers, ".")) {
    // vLLM writes 6.2.4 as 624, where flash-attn's style writes 7.14 as 714 before "torch".
    const bool has_patch = is_dotted && numbers.size() == 3 && numbers[0] != '1' && !starts_with(rest, "torch");
    numbers = with_dot(has_patch ? numbers.substr(0, 2) : numbers);
  }
  label.backend = vendor.backend;
  label.release = parse_version(release_text(parse_version(numbers)));
  text = rest;
  return true;
}

bool take_backend(string& text, VariantLabel& label) {
  if (remove_prefix(text, "cpu")) return true;
  for (const Vendor& vendor : vendors()) {
    if (take_vendor(text, vendor, label)) return true;
  }
  return false;
}

bool style_names_abi(VariantStyle style, const Platform& platform) {
  return style == VariantStyle::flash_attn || (style == VariantStyle::kernels && platform.system == "linux");
}

string styled_label(VariantStyle style, const Plan& plan) {
  const Vendor* vendor = vendor_for(plan.backend);
  const string word = vendor != nullptr ? vendor->label : "cpu";
  const bool is_dotted = vendor != nullptr && vendor->label_form == LabelForm::dotted;
  // The folders of Hugging Face's kernels have a release for every vendor.
  const bool is_bare = vendor != nullptr && vendor->label_form == LabelForm::bare && style != VariantStyle::kernels;
  const string release = is_bare ? "" : text_of(plan.release);
  const string torch = release_text(plan.demand->version);
  // MSVC has no such choice. torch says False there up to 2.8, and True since.
  const bool has_new_abi =
      plan.demand->cxx11_abi.value_or(plan.platform.uses_msvc && !plan.demand->version.is_before(Version(2, 9)));
  if (style == VariantStyle::colossalai) return format("+torch{}{}{}", {torch, word, release});
  if (style == VariantStyle::flash_attn) {
    const string number = is_dotted ? undotted(release) : before(release, ".");
    return format("+{}{}torch{}cxx11abi{}", {word, number, torch, has_new_abi ? "TRUE" : "FALSE"});
  }
  if (style == VariantStyle::kernels) {
    Strings parts = {"torch" + undotted(torch)};
    if (style_names_abi(style, plan.platform)) parts.emplace_back(has_new_abi ? "cxx11" : "cxx98");
    append(parts, {word + undotted(release), plan.platform.processor, plan.platform.system});
    return join(parts, "-");
  }
  return "+" + plain_variant(*plan.backend, plan.release);
}

}  // namespace

string plain_variant(const Backend& backend, const optional<Version>& release) {
  const Vendor* vendor = vendor_for(backend);
  if (vendor == nullptr) return "cpu";
  if (vendor->label_form == LabelForm::bare) return vendor->label;
  return vendor->label + (vendor->label_form == LabelForm::dotted ? text_of(release) : undotted(text_of(release)));
}

bool style_needs_torch(const Request& request) { return !request.label && request.style != VariantStyle::torch; }

optional<string> name_variant(const Request& request, const Plan& plan, Findings& findings) {
  if (request.label) return "+" + *request.label;
  if (!plan.backend || (!plan.backend->is_cpu() && !plan.release)) return {};
  if (style_needs_torch(request) && plan.demand->framework != "torch") return {};
  if (style_names_abi(request.style, plan.platform) && !plan.demand->cxx11_abi && !plan.platform.uses_msvc) {
    const string style = variant_style_names()[static_cast<size_t>(request.style)];
    findings.error(
        Code::abi_unknown,
        format("the style {} names torch's C++ ABI, which nothing in {} shows", {style, plan.demand->folder}),
        advice("Use another style, or set the label outright with ACCEL_LABEL"));
    return {};
  }
  return styled_label(request.style, plan);
}

optional<VariantLabel> parse_variant_label(string_view local) {
  string text = lower(local);
  VariantLabel label;
  if (remove_prefix(text, "torch")) label.torch = parse_version(take_numbers(text, 3));
  if (!take_backend(text, label)) return {};
  if (remove_prefix(text, "torch")) label.torch = parse_version(take_numbers(text, 3));
  if (remove_prefix(text, "cxx11abitrue")) label.cxx11_abi = true;
  if (remove_prefix(text, "cxx11abifalse")) label.cxx11_abi = false;
  // The rest of its segment, as in 7.10.0a20251124, still belongs to it; "cpuinfo" is another word.
  const string rest = leading(text, name_characters);
  if (label.backend.is_cpu() && !rest.empty()) return {};
  label.length = local.size() - text.size() + rest.size();
  return label;
}

PackageVersion with_variant(PackageVersion version, string_view variant) {
  const string label = normalize_local_part(after(variant, "+")).value_or("");
  size_t replaced = 0;
  if (starts_with(version.local + ".", label + ".")) {
    replaced = label.size();
  } else if (const optional<VariantLabel> present = parse_variant_label(version.local)) {
    replaced = present->length;
  }
  const string rest = trim(version.local.substr(replaced), ".");
  version.local = rest.empty() ? label : format("{}.{}", {label, rest});
  return version;
}

bool names_another_variant(const PackageVersion& version, string_view variant) {
  return starts_with(variant, "+") && parse_variant_label(version.local) &&
         with_variant(version, variant).text() != version.text();
}

}  // namespace accel
