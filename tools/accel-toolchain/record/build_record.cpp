#include "record/build_record.h"

#include "base/errors.h"
#include "base/limits.h"
#include "base/quoting.h"
#include "choose/variant.h"
#include "output/verdict.h"
#include "vendors/registry.h"

namespace accel {

BuildRecord make_record(const Plan& plan) {
  BuildRecord record;
  record["backend"] = plan.backend.value_or(Backend::cpu()).name;
  record["variant"] = plan.variant.value_or("");
  if (plan.torch.is_known()) {
    record["torch"] = plan.torch->version.text;
    record["torch_stable_abi"] = text_of(plan.stable_abi);
    record["torch_backend"] = demand_of(plan.torch)->backend.name;
    if (const optional<bool> abi = plan.torch->cxx11_abi) record["cxx11_abi"] = *abi ? "true" : "false";
  }
  if (plan.jax_headers) record["jax_ffi"] = plan.jax_headers->ffi.text;
  if (plan.build) {
    record["toolkit"] = plan.build->toolkit.version.text;
    record["toolkit_api"] = text_of(plan.build->toolkit.api_version);
    record["libraries"] = join(plan.needed_libraries, ",");
    record["architectures"] = join(architecture_spellings(plan), ",");
  }
  return record;
}

void add_project(BuildRecord& record, PackageVersion version, bool is_exact, const StringMap& flags) {
  const string variant = get(record, "variant");
  if (!is_exact && starts_with(variant, "+")) version = with_variant(version, variant);
  if (names_another_variant(version, variant)) {
    throw Failure(format("{}: the version is {}, but this build is {}; make both with one request",
                         {code_name(Code::variant_mismatch), version.text(), variant}));
  }
  record["version"] = version.text();
  for (const auto& [name, value] : flags) record["flag." + name] = value;
}

string record_text(const BuildRecord& record) {
  string text = format("{}{};", {record_marker, std::to_string(record_format)});
  for (const auto& [name, value] : record) {
    const bool has_content = !value.empty() || starts_with(name, "flag.");
    if (has_content && name != "format") text += format("{}={};", {percent_encoded(name), percent_encoded(value)});
  }
  text += "end";
  if (text.size() > limits::record_bytes) {
    throw UsageError(format("the build record is over the limit of {} KiB; record fewer flags",
                            {std::to_string(limits::record_bytes >> 10)}));
  }
  return text;
}

BuildRecord parse_record(string_view text) {
  const string number = leading(text, digits);
  text.remove_prefix(number.size());
  if (!parse_number(number) || !starts_with(text, ";")) return {};
  BuildRecord record = {{"format", number}};
  if (is_of_later_format(record)) return record;

  const string body = leading(text.substr(1), string(name_characters) + ".+-,:%=;");
  for (const string& field : fields(body, ';')) {
    if (field == "end" && record.count("backend") > 0) return record;
    if (!contains(field, "=")) break;
    record.emplace(percent_decoded(before(field, "=")), percent_decoded(after(field, "=")));
  }
  return {};
}

bool is_of_later_format(const BuildRecord& record) { return parse_number(get(record, "format")) > record_format; }

}  // namespace accel
