// A verification, for people and as JSON.
#include "verify/environment.h"

#include "base/quoting.h"
#include "output/full/for_programs.h"
#include "probe/full/packages.h"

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
  return format("{}: {}, {}\n{}{}", {one_line(name), verification.findings.status(), answer_name(verification.answer),
                                     columns_text(rows, "  "), findings_text(verification.findings, style)});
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
  json.set("status", verification.findings.status()).set("answer", answer_name(verification.answer));
  json.set("target", verification.target.name);
  json.set("version", verification.version()).set("source", verification.source()).set("record", record);
  return json.set("rows", rows).set("findings", findings_json(verification.findings, platform));
}

string verifications_text(const EnvironmentVerification& environment, const TextStyle& style) {
  Findings shared = environment.common;
  Findings own;
  Strings told = environment.explained;
  for (const Finding& finding : shared.all) told.push_back(finding.message);
  Rows rows;
  Strings loading;
  for (const Verification& verification : environment.targets) {
    const string name = trim(format("{} {}", {verification.target.name, verification.version().value_or("")}));
    const Finding* error = verification.findings.first_error();
    if (verification.answer == Answer::loads && error == nullptr) {
      loading.push_back(one_line(name));
    } else {
      rows.push_back({name, answer_name(verification.answer), error != nullptr ? code_name(error->code) : ""});
    }
    // What is wrong with torch is the cause for all that need it.
    const bool is_torch = package_key(verification.target.package.name) == "torch";
    for (const Finding& finding : verification.findings.all) {
      const bool follows = !is_torch && finding.code == Code::torch_broken && shared.failed();
      if (!follows && !has(told, finding.message)) (is_torch ? shared : own).all.push_back(finding);
      told.push_back(finding.message);
    }
  }

  string text = format("AccelToolchain: {}\n", {painted_status(environment.all_findings().status(), style)});
  text += findings_text(shared, style, Severity::warning) + columns_text(rows, "  ");
  if (!loading.empty()) text += format("  These load: {}\n", {join(loading)});
  if (environment.targets.empty()) text += "  No package has code for torch or a GPU.\n";
  if (!environment.passed_over.empty()) {
    text += format("  Not examined, since they show nothing for torch or a GPU: {} with native code or editable\n",
                   {std::to_string(environment.passed_over.size())});
  }
  return text + findings_text(own, style, Severity::warning);
}

Json verifications_json(const EnvironmentVerification& environment, const Platform& platform) {
  Json targets = Json::array();
  for (const Verification& verification : environment.targets) targets.push(verification_json(verification, platform));
  const Findings findings = environment.all_findings();
  return json_document()
      .set("status", findings.status())
      .set("findings", findings_json(findings, platform))
      .set("targets", targets)
      .set("not_examined", environment.passed_over);
}

}  // namespace accel
