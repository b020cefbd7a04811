#include "model/finding.h"

namespace accel {
namespace {

constexpr string_view code_identifiers[] = {
#define ACCEL_IDENTIFIER(name) #name,
    ACCEL_FOR_EACH_CODE(ACCEL_IDENTIFIER)
#undef ACCEL_IDENTIFIER
};

}  // namespace

Strings code_names() {
  Strings names;
  for (const string_view identifier : code_identifiers) names.push_back(replace_all(identifier, "_", "-"));
  return names;
}

string code_name(Code code) { return replace_all(code_identifiers[static_cast<size_t>(code)], "_", "-"); }

bool has(const Codes& codes, Code code) {
  for (const Code listed : codes) {
    if (listed == code) return true;
  }
  return false;
}

string severity_name(Severity severity) {
  if (severity == Severity::error) return "error";
  return severity == Severity::warning ? "warning" : "note";
}

void Findings::add(Severity severity, Code code, string message, Fix fix) {
  all.push_back({code, severity, std::move(message), std::move(fix)});
}

void Findings::add(const Findings& more) {
  for (const Finding& finding : more.all) {
    bool is_known = false;
    for (const Finding& known : all) {
      is_known = is_known || (known.code == finding.code && known.message == finding.message);
    }
    if (!is_known) all.push_back(finding);
  }
}

void Findings::error(Code code, string message, Fix fix) {
  add(Severity::error, code, std::move(message), std::move(fix));
}

void Findings::warn(Code code, string message, Fix fix) {
  add(Severity::warning, code, std::move(message), std::move(fix));
}

void Findings::note(Code code, string message, Fix fix) {
  add(Severity::note, code, std::move(message), std::move(fix));
}

void Findings::allow(const Codes& codes) {
  for (Finding& finding : all) {
    if (finding.severity == Severity::error && has(codes, finding.code)) finding.severity = Severity::warning;
  }
}

const Finding* Findings::first_error(const Codes& ignored) const {
  for (const Finding& finding : all) {
    if (finding.severity == Severity::error && !has(ignored, finding.code)) return &finding;
  }
  return nullptr;
}

string Findings::status() const {
  if (failed()) return "error";
  for (const Finding& finding : all) {
    if (finding.severity == Severity::warning) return "warning";
  }
  return "ok";
}

Findings passed_over(Strings reasons) {
  constexpr size_t most_named = 3;
  const size_t count = reasons.size();
  if (count > most_named) {
    reasons.resize(most_named);
    reasons.push_back(format("and {} more", {std::to_string(count - most_named)}));
  }
  Findings findings;
  if (count > 0) findings.note(Code::answer_unknown, "passed over: " + join(reasons, "; "));
  return findings;
}

}  // namespace accel
