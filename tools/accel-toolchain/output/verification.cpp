#include "output/verification.h"

#include "base/quoting.h"
#include "output/verdict.h"

namespace accel {

string verification_text(const Target& target, const Verification& verification, bool colour) {
  std::vector<Words> rows;
  if (!verification.rows.empty()) {
    rows.push_back({"", fill("built with (its {})", {verification.source}), "installed", ""});
  }
  for (const auto& [item, built, installed, status] : verification.rows) {
    rows.push_back({item, either(built, "-"), either(installed, "-"), status});
  }
  const string name =
      trim(fill("{} {}", {target.name, either(target.version, get(verification.built_with, "version"))}));
  return fill("{}: {}\n{}{}", {printable(name), verification.findings.status(), columns_text(rows, "  "),
                               findings_text(verification.findings, Severity::note, colour)});
}

Json verification_json(const Target& target, const Verification& verification) {
  Json rows = Json::array();
  for (const auto& [item, built, installed, status] : verification.rows) {
    rows.push(Json().set("item", item).set("built_with", built).set("installed", installed).set("status", status));
  }
  Json json = json_document();
  json.set("status", verification.findings.status()).set("target", target.name);
  json.set("version", either(target.version, get(verification.built_with, "version")))
      .set("source", verification.source);
  json.set("record", target.record.empty() ? Json() : Json(target.record));
  return json.set("rows", rows).set("findings", findings_json(verification.findings));
}

}  // namespace accel
