#include "output/verdict.h"

#include "base/quoting.h"
#include "output/columns.h"
#include "vendors/registry.h"

namespace accel {
namespace {

string torch_text(const Plan& plan) {
  const Probed<Torch>& torch = plan.torch;
  if (!torch.is_known()) return plan.torch_is_unknown ? "unreadable" : "none";
  string runtime = upper(demand_of(torch)->backend.name);
  if (const Vendor* vendor = vendor_of(torch)) {
    runtime = trim(format("{} {}", {vendor->title, text_of(demand_of(torch)->release)}));
  }
  return format("{} for {}, in {}", {torch->version.text, runtime, torch->folder});
}

optional<Version> host_compiler_version(const HostCompiler& compiler) {
  if (!compiler.identity.is_known()) return {};
  return compiler.identity->version;
}

void add_build_rows(const Plan& plan, Rows& rows) {
  const Build& build = *plan.build;
  const Toolkit& toolkit = build.toolkit;
  rows.push_back({"toolkit", format("{} {} in {}, found by {}", {vendor_for(plan.backend)->title, toolkit.version.text,
                                                                 toolkit.root, build.found_by})});
  rows.push_back({"compiler", format("{} {}", {toolkit.driver().path, text_of(toolkit.driver().version)})});
  if (toolkit.uses_clang()) {
    const Compiler& second = toolkit.language_compiler();
    rows.back()[1] = format("{} {}, named by {}", {second.path, text_of(second.version), second.named_by->name});
  } else if (const optional<HostCompiler>& host = build.host_compiler) {
    rows.push_back({"host compiler", format("{} {}", {host->path, text_of(host_compiler_version(*host))})});
  }
  if (!build.architectures.empty()) rows.push_back({"architectures", join(architecture_spellings(plan), " ")});
}

bool is_explained_by_a_finding(const Plan& plan, const string& reason) {
  for (const Finding& finding : plan.findings.all) {
    if (contains(finding.message, reason)) return true;
  }
  return false;
}

string losers_text(const Plan& plan) {
  // More would push the findings off the screen.
  constexpr size_t most_losers = 6;
  string text;
  size_t count = 0;
  for (const Candidate& loser : plan.candidates) {
    if (!loser.rejected || ++count > most_losers) continue;
    const string title = trim(format("{} {}", {vendor_for(loser.backend)->title, text_of(loser.version)}));
    const string name = format("{} in {}", {title, loser.root});
    string reason = *loser.rejected;
    if (remove_prefix(reason, name + " ")) reason.insert(0, "it ");
    const bool is_said = is_explained_by_a_finding(plan, *loser.rejected);
    text += format("  {}, found by {}{}\n",
                   {one_line(name), one_line(loser.found_by), is_said ? " (see below)" : ":\n    " + one_line(reason)});
  }
  if (count > most_losers) text += format("  and {} more, which --json lists\n", {std::to_string(count - most_losers)});
  return count == 0 ? text : "Passed over:\n" + text;
}

Json torch_json(const Probed<Torch>& torch) {
  Json json;
  if (!torch.is_known()) return json;
  json.set("version", torch->version).set("path", torch->folder);
  for (const Vendor& vendor : vendors()) {
    for (const string& field : vendor.torch.version_fields) json.set(field, version_of(torch->runtimes, field));
  }
  return json.set("cxx11_abi", Json::boolean(torch->cxx11_abi));
}

Json toolkit_json(const optional<Build>& build) {
  Json json;
  if (!build) return json;
  const Toolkit& toolkit = build->toolkit;
  json.set("root", toolkit.root).set("version", toolkit.version).set("compiler", toolkit.driver().path);
  json.set("compiler_version", toolkit.driver().version).set("found_by", build->found_by);
  json.set("language_compiler", toolkit.language_compiler().path);
  return json.set("include_dirs", toolkit.include_dirs).set("library_dirs", toolkit.library_dirs);
}

Json host_compiler_json(const optional<Build>& build) {
  if (!build || !build->host_compiler) return {};
  return Json().set("path", build->host_compiler->path).set("version", host_compiler_version(*build->host_compiler));
}

Json candidates_json(const Plan& plan) {
  Json list = Json::array();
  for (const Candidate& candidate : plan.candidates) {
    Json entry;
    entry.set("backend", candidate.backend.name).set("root", candidate.root).set("version", candidate.version);
    entry.set("compiler_version", candidate.compiler_version).set("found_by", candidate.found_by);
    list.push(entry.set("rejected", candidate.rejected));
  }
  return list;
}

}  // namespace

Strings architecture_spellings(const Plan& plan) {
  if (!plan.build) return {};
  return vendor_for(plan.backend)->architectures.spellings(plan.build->architectures);
}

string choice_text(const Plan& plan, bool colour) {
  Rows rows;
  rows.push_back({"backend", plan.backend ? plan.backend->name : "none"});
  rows.push_back({"variant", plan.variant.value_or("none")});
  rows.push_back({"torch", torch_text(plan)});
  if (plan.build) add_build_rows(plan, rows);
  return format("AccelToolchain: {}\n{}{}", {painted_status(plan.findings.status(), {plan.platform, colour}),
                                             columns_text(rows, "  "), losers_text(plan)});
}

string verdict_text(const Plan& plan, bool colour) {
  return choice_text(plan, colour) + findings_text(plan.findings, {plan.platform, colour});
}

Json verdict_json(const Plan& plan) {
  Json json = json_document();
  json.set("status", plan.findings.status());
  json.set("backend", plan.backend ? Json(plan.backend->name) : Json());
  json.set("variant", plan.variant);
  json.set("torch", torch_json(plan.torch));
  json.set("toolkit", toolkit_json(plan.build));
  json.set("host_compiler", host_compiler_json(plan.build));
  json.set("architectures", architecture_spellings(plan));
  json.set("candidates", candidates_json(plan));
  return json.set("findings", findings_json(plan.findings, plan.platform));
}

}  // namespace accel
