#include "output/full/pick_text.h"

#include <algorithm>

#include "base/quoting.h"
#include "choose/project_support.h"
#include "choose/variant.h"
#include "output/full/for_programs.h"

namespace accel {
namespace {

string target_text(const TorchTarget& target, const Snapshot& snapshot) {
  Strings parts;
  if (!target.architectures.empty()) parts.push_back(join(target.architectures, " and "));
  if (target.inventory != nullptr && target.inventory->driver) {
    parts.push_back("driver " + target.inventory->driver->text);
  }
  if (parts.empty()) parts.emplace_back("no device");
  if (snapshot.python.is_known()) parts.push_back("Python " + release_text(parse_version(snapshot.python->version)));
  parts.push_back(format("{} {}", {snapshot.platform.system, snapshot.platform.processor}));
  if (snapshot.system.libc) parts.push_back("glibc " + snapshot.system.libc->text);
  return join(parts);
}

Json build_json(const TorchBuild& build) {
  Json json;
  json.set("version", build.version).set("backend", build.backend.name).set("runtime", build.runtime);
  json.set("label", non_empty(build.label)).set("index", non_empty(build.index));
  json.set("on_pypi", Json::boolean(build.is_on_pypi)).set("platform", build.platform).set("pythons", build.pythons);
  json.set("variant", plain_variant(build.backend, build.runtime));
  json.set("title", short_runtime_title(build.backend, build.runtime));
  json.set("glibc", build.oldest_libc).set("architectures", build.architectures);
  for (const auto& [name, version] : build.companions) json.set(name, non_empty(version));
  return json;
}

}  // namespace

Json claims_json(const WheelClaims& claims) {
  Json json = Json().set("torch", claims.torch).set("runtime", claims.release);
  json.set("cxx11_abi", Json::boolean(claims.cxx11_abi));
  if (!claims.backend) return json.set("backend", {}).set("variant", {}).set("title", {});
  json.set("backend", claims.backend->name).set("variant", plain_variant(*claims.backend, claims.release));
  return json.set("title", short_runtime_title(*claims.backend, claims.release));
}

Strings command_lines(const TorchPick& pick, const Platform& platform) {
  return pick.fix.remedies.empty() ? Strings() : remedy_lines(pick.fix.remedies[0], platform);
}

string torch_pick_text(const TorchPick& pick, const Snapshot& snapshot, const TextStyle& style) {
  // More would push the answer off the screen.
  constexpr size_t most_losers = 8;
  const TorchChoice& choice = pick.choice;
  Strings text;
  if (choice.target.backend) text.push_back("For " + target_text(choice.target, snapshot));
  if (!choice.lost.empty()) text.emplace_back("Passed over:");
  for (size_t at = 0; at < std::min(choice.lost.size(), most_losers); ++at) {
    text.push_back(format("  {}: {}", {choice.lost[at].title(), choice.lost[at].reason}));
  }
  if (choice.lost.size() > most_losers) text.emplace_back("  and older ones, which --json lists");
  if (choice.keeps_installed) {
    text.push_back(format("The installed torch {} runs there. For the newest that does, add --torch none",
                          {snapshot.torch->version.text}));
  } else if (choice.build) {
    text.push_back(pick.fix.remedies[0].summary);
  }
  if (!pick.to_rebuild.empty()) text.push_back("To be rebuilt or replaced: " + join(pick.to_rebuild));
  string whole;
  for (const string& line : text) whole += printable(replace_all(line, "\n", " ")) + "\n";
  return whole + findings_text(pick.findings, style);
}

Json torch_pick_json(const TorchPick& pick, const Platform& platform) {
  Json lost = Json::array();
  for (const LostBuilds& builds : pick.choice.lost) {
    lost.push(Json().set("builds", builds.title()).set("reason", builds.reason));
  }
  Json json = json_document().set("status", pick.findings.status());
  json.set("build", pick.choice.build ? build_json(*pick.choice.build) : Json());
  json.set("keeps_installed", Json::boolean(pick.choice.keeps_installed));
  json.set("commands", command_lines(pick, platform)).set("rebuild", pick.to_rebuild).set("passed_over", lost);
  return json.set("findings", findings_json(pick.findings, platform));
}

Json torch_table_json(const TorchTable& table, const Request& request, const Platform& platform) {
  Json builds = Json::array();
  for (const TorchBuild& build : table.builds(Absent{})) {
    const bool is_supported = !build.runtime || supports_toolkit(request, build.backend, *build.runtime);
    if (build.version && is_supported) builds.push(build_json(build));
  }
  return json_document().set("date", table.date).set("platform", platform_name(platform)).set("builds", builds);
}

}  // namespace accel
