#include "output/full/for_programs.h"
#include "output/verdict.h"
#include "vendors/registry.h"

namespace accel {
namespace {

Json torch_json(const Probed<Torch>& torch) {
  Json json;
  if (!torch.is_known()) return json;
  json.set("version", torch->version).set("path", torch->folder);
  for (const Vendor& vendor : vendors()) {
    for (const string& field : vendor.torch.version_fields) json.set(field, version_of(torch->runtimes, field));
  }
  return json.set("cxx11_abi", Json::boolean(torch->cxx11_abi));
}

Json framework_json(const Probed<Demand>& demand) {
  if (!demand.is_known()) return {};
  Json json = Json().set("name", demand->framework).set("version", demand->version);
  return json.set("backend", demand->backend.name).set("runtime", demand->release);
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
  return Json().set("path", build->host_compiler->path).set("version", build->host_compiler->version());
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

Json json_document() { return Json().set("schema", Json::number(1)); }

Json findings_json(const Findings& findings, const Platform& platform) {
  Json list = Json::array();
  for (const Finding& finding : findings.all) {
    Json entry;
    entry.set("code", code_name(finding.code)).set("severity", severity_name(finding.severity));
    entry.set("message", finding.message).set("fix", non_empty(fix_text(finding.fix, platform)));
    const std::vector<Remedy>& remedies = finding.fix.remedies;
    list.push(entry.set("commands", remedies.empty() ? Strings() : remedy_lines(remedies[0], platform)));
  }
  return list;
}

Json verdict_json(const Plan& plan) {
  Json json = json_document();
  json.set("status", plan.findings.status());
  json.set("backend", plan.backend ? Json(plan.backend->name) : Json());
  json.set("variant", plan.variant);
  json.set("framework", framework_json(plan.demand));
  json.set("torch", torch_json(plan.torch));
  json.set("toolkit", toolkit_json(plan.build));
  json.set("host_compiler", host_compiler_json(plan.build));
  json.set("architectures", architecture_spellings(plan));
  json.set("candidates", candidates_json(plan));
  return json.set("findings", findings_json(plan.findings, plan.platform));
}

Json settings_json(const Request& request, const Plan& plan) {
  const BuildSettings& settings = plan.settings;
  Json json;
  json.set("cmake", cmake_settings(request, plan)).set("tree", settings.tree_folder);
  json.set("links", Json::object(settings.links)).set("files", Json::object(settings.files));
  return json.set("scripts", Json::object(settings.scripts));
}

}  // namespace accel
