#include "output/verdict.h"

#include <algorithm>

#include "base/quoting.h"

namespace accel {
namespace {

// More would push the findings off the screen.
constexpr size_t most_losers = 6;

string painted(View status, bool colour) {
  const View code = status == "error" ? "1;31" : status == "warning" ? "1;33" : status == "ok" ? "1;32" : "1";
  return colour ? fill("\x1b[{}m{}\x1b[0m", {code, status}) : string(status);
}

string torch_text(const Torch& torch) {
  if (!torch.found()) return torch.problem.empty() ? "none" : "unreadable";
  const Vendor* vendor = vendor_of(torch);
  const string runtime = vendor == nullptr ? (torch.xpu.empty() ? "CPU" : "XPU")
                                           : trim(fill("{} {}", {vendor->title, vendor->torch_release(torch)}));
  return fill("{} for {}, in {}", {torch.version, runtime, torch.path});
}

string losers_text(const Verdict& verdict) {
  string text;
  size_t count = 0;
  for (const auto& [vendor, toolkit, rejected] : verdict.candidates) {
    if (rejected.empty() || ++count > most_losers) continue;
    text += fill("  {} in {}, found by {}:\n    {}\n",
                 {trim(fill("{} {}", {vendor->title, toolkit->version})), toolkit->root, toolkit->found_by, rejected});
  }
  if (count > most_losers) text += fill("  and {} more, which --json lists\n", {std::to_string(count - most_losers)});
  return count == 0 ? text : "Passed over:\n" + text;
}

Json torch_json(const Torch& torch) {
  Json json;
  if (!torch.found()) return json;
  json.set("version", torch.version)
      .set("path", torch.path)
      .set("cuda", torch.cuda)
      .set("hip", torch.hip)
      .set("rocm", torch.rocm);
  return json.set("cxx11_abi", Json::literal(torch.cxx11_abi));
}

Json toolkit_json(const Toolkit* toolkit) {
  Json json;
  if (toolkit == nullptr) return json;
  json.set("root", toolkit->root).set("version", toolkit->version).set("compiler", toolkit->compiler);
  json.set("compiler_version", toolkit->compiler_version).set("found_by", toolkit->found_by);
  return json.set("include_dirs", toolkit->include_dirs).set("library_dirs", toolkit->library_dirs);
}

Words architecture_words(const Verdict& verdict) {
  return verdict.vendor == nullptr ? Words() : verdict.vendor->spellings(verdict.build.architectures);
}

}  // namespace

string columns_text(const std::vector<Words>& rows, View indent) {
  std::vector<size_t> widths;
  for (const Words& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t at = 0; at < row.size(); ++at) widths[at] = std::max(widths[at], row[at].size());
  }
  string text;
  for (const Words& row : rows) {
    string line(indent);
    for (size_t at = 0; at < row.size(); ++at) line += row[at] + string(widths[at] - row[at].size() + 2, ' ');
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return printable(text);
}

string choice_text(const Facts& facts, const Verdict& verdict, bool colour) {
  std::vector<Words> rows = {Words{"backend", either(verdict.backend, "none")},
                             Words{"variant", either(verdict.variant(), "none")},
                             Words{"torch", torch_text(facts.torch)}};
  if (const Toolkit* toolkit = verdict.build.toolkit) {
    rows.push_back({"toolkit", fill("{} {} in {}, found by {}",
                                    {verdict.vendor->title, toolkit->version, toolkit->root, toolkit->found_by})});
    rows.push_back({"compiler", fill("{} {}", {toolkit->compiler, toolkit->compiler_version})});
  }
  const HostCompiler& host = verdict.build.host_compiler;
  if (!host.path.empty()) rows.push_back({"host compiler", fill("{} {}", {host.path, host.version})});
  if (!verdict.build.architectures.all.empty()) {
    rows.push_back({"architectures", join(architecture_words(verdict), " ")});
  }
  return fill("AccelToolchain: {}\n{}{}",
              {painted(verdict.findings.status(), colour), columns_text(rows, "  "), printable(losers_text(verdict))});
}

string findings_text(const Findings& findings, Severity least, bool colour) {
  string text;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    for (const Finding& finding : findings.all) {
      if (finding.severity != severity || severity < least) continue;
      text +=
          fill("{} [{}]: {}\n", {painted(severity_name(severity), colour), finding.code, printable(finding.message)});
      if (!finding.fix.empty()) text += fill("  fix: {}\n", {replace_all(printable(finding.fix), "\n", "\n       ")});
    }
  }
  return text;
}

string verdict_text(const Facts& facts, const Verdict& verdict, bool colour) {
  return choice_text(facts, verdict, colour) + findings_text(verdict.findings, Severity::note, colour);
}

Json json_document() { return Json().set("schema", Json::literal("1")); }

Json findings_json(const Findings& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings.all) {
    list.push(Json()
                  .set("code", finding.code)
                  .set("severity", severity_name(finding.severity))
                  .set("message", finding.message)
                  .set("fix", finding.fix));
  }
  return list;
}

Json verdict_json(const Facts& facts, const Verdict& verdict) {
  Json host;
  const HostCompiler& compiler = verdict.build.host_compiler;
  if (!compiler.path.empty()) host.set("path", compiler.path).set("version", compiler.version);
  Json candidates = Json::array();
  for (const auto& [vendor, toolkit, rejected] : verdict.candidates) {
    Json candidate;
    candidate.set("backend", vendor->backend).set("root", toolkit->root).set("version", toolkit->version);
    candidate.set("compiler_version", toolkit->compiler_version)
        .set("found_by", toolkit->found_by)
        .set("rejected", rejected);
    candidates.push(candidate);
  }
  Json json = json_document();
  json.set("status", verdict.findings.status()).set("backend", verdict.backend).set("variant", verdict.variant());
  json.set("torch", torch_json(facts.torch))
      .set("toolkit", toolkit_json(verdict.build.toolkit))
      .set("host_compiler", host);
  return json.set("architectures", architecture_words(verdict))
      .set("candidates", candidates)
      .set("findings", findings_json(verdict.findings));
}

}  // namespace accel
