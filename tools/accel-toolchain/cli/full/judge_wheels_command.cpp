// For index and pick NAME: what wheels' labels and tags say, and which of them suit this machine.
#include "base/errors.h"
#include "base/limits.h"
#include "choose/choose.h"
#include "choose/fixes.h"
#include "choose/full/torch_choice.h"
#include "cli/full/full_commands.h"
#include "output/full/for_programs.h"
#include "output/full/pick_text.h"
#include "probe/full/further.h"
#include "probe/full/packages.h"
#include "probe/machine.h"
#include "probe/store_probe.h"
#include "verify/wheel_claims.h"
#include "watch/session.h"

namespace accel {
namespace {

// Each is a label, and the folders above its wheel, which say what the label leaves out.
WheelClaims claims_of(const Json& label) {
  const Strings texts = texts_of(label);
  WheelClaims claims = read_claims(texts.at(0));
  if (claims.torch && claims.backend) return claims;
  const WheelClaims folders = read_claims(texts.at(1));
  if (!claims.torch) claims.torch = folders.torch;
  if (!claims.backend) claims.release = folders.release;
  if (!claims.backend) claims.backend = folders.backend;
  return claims;
}

optional<string> why_tags_are_unfit(const Strings& tags, const Snapshot& snapshot) {
  switch (fit_of_tags(tags, snapshot)) {
    case TagFit::fits:
      return {};
    case TagFit::needs_newer_libc:
      return "it needs a newer glibc";
    case TagFit::other_python:
      return "it is for another Python";
    case TagFit::other_platform:
      break;
  }
  return "it is for another platform";
}

// With WHEEL in the wheel's place. Named beside it, torch can only stay.
void add_commands(System& system, Machine& machine, const string& project, Json& answer) {
  const Snapshot& snapshot = machine.snapshot;
  Probe probe(system);
  // An installer goes by the metadata, which need not have version.py's label.
  const Path metadata = get(installed_packages(probe, snapshot.python->module_path), "torch");
  const optional<string> recorded = metadata.empty() ? std::nullopt : metadata_version(probe, metadata);
  const string version = recorded.value_or(snapshot.torch->version.text);
  Install install = python_install(snapshot.installers, {"WHEEL", "torch==" + version});
  // To an installer, a torch without metadata is not there.
  if (!recorded) install = python_install(snapshot.installers, {"WHEEL"}, {"--no-deps"});
  Plan plan;
  plan.torch = Absent{};
  plan.findings.error(Code::library_missing, "", install_fix("", install));
  look_up_what_fixes_need(system, plan, system.own_path(), machine);
  Remedy remedy = fitted_to_machine(plan.findings.all[0].fix, machine).remedies[0];
  if (remedy.install->project) remedy.install->options.clear();
  remedy.earlier_installs.push_back(*remedy.install);
  Json commands = Json::array();
  for (const Install& each : remedy.earlier_installs) {
    for (const Strings& words : install_commands(each)) commands.push(words);
  }
  answer.set("install", commands).set("is_recorded", Json::boolean(remedy.install->project.has_value()));

  Strings build = {snapshot.installers.helper.value_or(system.own_path()), "exec", "--install", "--"};
  install.packages[0] = project;
  append(install.options, {"--no-binary", project});
  append(build, install_words(install));
  answer.set("build", snapshot.platform.typed_command(build)).set("torch_version", version);
}

int run_judge_wheels(System& system, const Arguments& arguments) {
  const Json question = parse_json(Probe(system).read_text(arguments.operands[0]).value_or("")).value;
  Json labels = Json::array();
  if (arguments.given("claims")) {
    for (const Json& label : question["labels"].items) labels.push(claims_json(claims_of(label)));
    system.print_json(json_document().set("labels", labels));
    return 0;
  }
  Machine machine = {read_request(system, arguments)};
  machine.request.framework = "torch";
  Snapshot& snapshot = machine.snapshot;
  snapshot = probe_python_and_torch(Probe(system), machine.request, true);
  snapshot.system.libc = system.identity().libc;
  if (!snapshot.torch.is_known() || !snapshot.python.is_known()) {
    const Findings findings = check_torch(machine);
    throw Failure(format("{}; install one first, as pick torch shows, or name its interpreter with --python",
                         {findings.failed() ? findings.first_error()->message : "a Python with torch is needed"}));
  }
  const Demand torch = *demand_of(snapshot.torch);
  for (const Json& label : question["labels"].items) {
    const WheelClaims claims = claims_of(label);
    labels.push(claims_json(claims)
                    .set("lost", why_unfit(claims, torch))
                    .set("distance", Json::number(distance_from(claims, torch))));
  }
  Json tags = Json::array();
  for (const Json& each : question["tags"].items) tags.push(why_tags_are_unfit(texts_of(each), snapshot));
  Json answer = json_document().set("labels", labels).set("tags", tags);
  answer.set("machine", format("{} on {}, {}", {torch.title(), runtime_title(torch.backend, torch.release),
                                                machine_tags_text(snapshot)}));
  answer.set("markers", Json::object(marker_variables(*snapshot.python, snapshot.platform)));
  add_commands(system, machine, question["project"].text, answer);
  system.print_json(answer);
  return 0;
}

}  // namespace

Subcommand judge_wheels_command() {
  return {"judge-wheels", run_judge_wheels, nullptr, {json_option, {"claims"}}, Operands::one, "FILE"};
}

}  // namespace accel
