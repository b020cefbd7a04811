// A verification, for people and as JSON.
#include "verify/environment.h"

#include "base/quoting.h"
#include "output/full/for_programs.h"

namespace accel {

string verification_text(const Verification& verification, const TextStyle& style) {
  Rows rows;
  if (!verification.rows.empty()) {
    rows.push_back({"", format("built with (its {})", {verification.source().value_or("metadata")}), "installed", ""});
  }
  for (const Comparison& row : verification.rows) {
    rows.push_back({row.item, row.built_with.value_or("-"), row.installed.value_or("-"), row.status()});
  }
  const string name = trim(format("{} {}", {verification.target.name, verification.version().value_or("")}));
  return format("{}: {}\n{}{}", {one_line(name), verification.findings.status(), columns_text(rows, "  "),
                                 findings_text(verification.findings, style)});
}

Json verification_json(const Verification& verification, const Platform& platform) {
  Json rows = Json::array();
  for (const Comparison& row : verification.rows) {
    Json entry;
    entry.set("item", row.item).set("built_with", row.built_with).set("installed", row.installed);
    rows.push(entry.set("status", row.status()));
  }
  Json record;
  for (const auto& [name, value] : verification.target.record) record.set(name, non_empty(value));
  Json json = json_document();
  json.set("status", verification.findings.status()).set("target", verification.target.name);
  json.set("version", verification.version()).set("source", verification.source()).set("record", record);
  return json.set("rows", rows).set("findings", findings_json(verification.findings, platform));
}

string verifications_text(const EnvironmentVerification& environment, const TextStyle& style) {
  Rows rows;
  Findings shown = environment.common;
  for (const Verification& verification : environment.targets) {
    const Finding* error = verification.findings.first_error();
    const string outcome = error != nullptr ? code_name(error->code) : "will load";
    rows.push_back(
        {verification.target.name, verification.version().value_or(""), verification.findings.status(), outcome});
    // Each is said once: what only follows from torch's own failure, and what every target says of the devices.
    for (const Finding& finding : verification.findings.all) {
      const bool follows = finding.code == Code::torch_broken && shown.failed();
      bool is_told = follows || (environment.has_one_cause && finding.severity == Severity::error);
      for (const Finding& earlier : shown.all) is_told = is_told || earlier.message == finding.message;
      if (!is_told) shown.all.push_back(finding);
    }
  }
  const string table = rows.empty() ? "  no package has code for torch or a GPU\n" : columns_text(rows, "  ");
  return format("AccelToolchain: {}\n{}{}", {painted_status(environment.all_findings().status(), style), table,
                                             findings_text(shown, style, Severity::warning)});
}

Json verifications_json(const EnvironmentVerification& environment, const Platform& platform) {
  Json targets = Json::array();
  for (const Verification& verification : environment.targets) targets.push(verification_json(verification, platform));
  const Findings findings = environment.all_findings();
  return json_document()
      .set("status", findings.status())
      .set("findings", findings_json(findings, platform))
      .set("targets", targets);
}

}  // namespace accel
