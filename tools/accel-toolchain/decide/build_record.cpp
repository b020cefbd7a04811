#include "decide/build_record.h"

#include "base/errors.h"
#include "base/limits.h"
#include "base/quoting.h"

namespace accel {

BuildRecord make_record(const Facts& facts, const Verdict& verdict) {
  BuildRecord record = {{"backend", verdict.backend},
                        {"variant", verdict.label},
                        {"torch", facts.torch.version},
                        {"cxx11_abi", facts.torch.cxx11_abi}};
  if (facts.torch.found()) {
    record["torch_backend"] = vendor_of(facts.torch) != nullptr ? vendor_of(facts.torch)->backend : "cpu";
  }
  if (const Toolkit* toolkit = verdict.build.toolkit) {
    record["toolkit"] = toolkit->version;
    record["toolkit_api"] = toolkit->api_version;
    record["architectures"] = join(verdict.vendor->spellings(verdict.build.architectures), ",");
  }
  return record;
}

string record_text(const BuildRecord& record) {
  string text = fill("{}{};", {record_marker, std::to_string(record_format)});
  for (const auto& [name, value] : record) {
    if (name != "format" && (!value.empty() || starts_with(name, "flag."))) {
      text += fill("{}={};", {percent_encoded(name), percent_encoded(value)});
    }
  }
  text += "end";
  if (text.size() > limits::record_bytes) {
    throw UsageError(fill("the build record is over the limit of {} KiB; record fewer flags",
                          {std::to_string(limits::record_bytes >> 10)}));
  }
  return text;
}

BuildRecord parse_record(View text) {
  const string format = leading(text, digits);
  if (number(format) < 0 || text.substr(format.size(), 1) != ";") return {};
  BuildRecord record = {{"format", format}};
  if (number(format) > record_format) return record;
  for (const string& field :
       fields(leading(text.substr(format.size() + 1), string(name_characters) + ".+-,:%=;"), ';')) {
    if (!contains(field, "=")) return field == "end" && record.count("backend") > 0 ? record : BuildRecord();
    record.emplace(percent_decoded(before(field, "=")), percent_decoded(after(field, "=")));
  }
  return {};
}

Table record_flags(const BuildRecord& record) {
  Table flags;
  for (const auto& [name, value] : record) {
    if (starts_with(name, "flag.")) flags[name.substr(5)] = value;
  }
  return flags;
}

}  // namespace accel
