// The fixes that replace a framework, or the environment that it would go into.
#include <utility>

#include "base/full/requirement.h"
#include "choose/full/further_checks.h"
#include "choose/full/torch_choice.h"
#include "vendors/needs.h"

namespace accel {
namespace {

// On a machine that only builds, the installed torch or else a toolkit shows which backend is meant.
void settle_backend(const Snapshot& snapshot, Replacement& wanted) {
  const Probed<Demand> installed = demand_of(snapshot.torch);
  if (!wanted.backend && installed.is_known()) {
    const Vendor* vendor = vendor_for(installed->backend);
    wanted.backend = vendor != nullptr && vendor->torch.plugin ? Backend::cpu() : installed->backend;
  }
  if (!wanted.backend) wanted.backend = visible_target(snapshot).backend;
  for (const VendorSnapshot& own : snapshot.vendors) {
    const Vendor& vendor = *vendor_for(own.backend);
    const Toolkit* toolkit = first_usable(own.search);
    if (wanted.backend || toolkit == nullptr || vendor.also_serves_processors || vendor.torch.plugin) continue;
    wanted.backend = own.backend;
    wanted.toolkit = toolkit->version;
  }
}

// Each try asks for less: first for the toolkit at hand, and for the targets of a build that is for other machines.
TorchChoice choose_for_fix(const Machine& machine, Replacement wanted) {
  settle_backend(machine.snapshot, wanted);
  TorchTarget target{wanted.backend};
  const Vendor* vendor = vendor_for(wanted.backend);
  if (vendor == nullptr) return choose_torch(machine, target, wanted);
  target.inventory = devices_of(machine.snapshot, vendor->backend);
  if (target.inventory != nullptr) target.architectures = target.inventory->architectures();
  TorchTarget with_targets = target;
  const optional<Setting> list = requested_architectures(machine.request, *vendor);
  if (list && target.architectures.empty()) {
    with_targets.architectures = devices_named(*vendor, list_items(list->value));
  }
  Replacement with_toolkit = wanted;
  with_toolkit.keeps_toolkit = wanted.toolkit.has_value();
  for (const Replacement* asked : {&with_toolkit, &wanted}) {
    for (const TorchTarget* tried : {&with_targets, &target}) {
      TorchChoice choice = choose_torch(machine, *tried, *asked);
      if (choice.build && !choice.keeps_installed) return choice;
    }
  }
  return choose_torch(machine, target, wanted);
}

bool is_in_table(const Requirement& requirement) {
  for (const TorchBuild& build : extras().torches.builds(Absent{})) {
    if (build.version && requirement.admits(build.version->text)) return true;
  }
  return false;
}

// Without an install if none fits.
Remedy torch_remedy(const Machine& machine, Replacement wanted) {
  // One that cannot be read still has its metadata, and keeps its release.
  const string damaged = machine.snapshot.torch.is_known() ? "" : get(installed_versions(machine.snapshot), "torch");
  if (!damaged.empty() && wanted.requirement == "torch") wanted.requirement += "==" + before(damaged, "+");
  const optional<Requirement> requirement = parse_requirement(wanted.requirement);
  // Whoever asks for such a release knows more than the table does.
  if (requirement && !is_in_table(*requirement)) {
    Install install = python_install(machine.snapshot.installers, {wanted.requirement});
    if (!damaged.empty()) install.removed_first = {"torch"};
    return {"Install the torch that is wanted", install};
  }
  const TorchChoice choice = choose_for_fix(machine, wanted);
  if (choice.build && !choice.keeps_installed) {
    return {replacing_summary(machine.snapshot, *choice.build), torch_install(machine, choice, wanted.requirement)};
  }
  const string runtime =
      runtime_title(choice.target.backend.value_or(Backend::cpu()),
                    wanted.keeps_toolkit ? parse_version(release_text(wanted.toolkit)) : std::nullopt);
  return {format("Look for a torch for {} that runs here, or build one. The table of {} has none",
                 {runtime, extras().torches.date})};
}

// Its makers' own names for their builds are all that is known of it.
Remedy framework_remedy(const Machine& machine, const Replacement& wanted) {
  const string name = wanted.requirement;
  optional<Version> release = wanted.toolkit ? optional(Version(wanted.toolkit->major)) : std::nullopt;
  Remedy remedy = {format("Install a {} for {}", {name, runtime_title(*wanted.backend, release)})};
  for (const FrameworkRules& rules : extras().frameworks) {
    for (const Framework& own : machine.snapshot.frameworks) {
      if (rules.name != name || own.name != name || rules.other_build == nullptr || !release) continue;
      const optional<string> requirement = rules.other_build(own, *wanted.backend, release->major);
      if (!requirement) continue;
      remedy.install = python_install(machine.snapshot.installers, {*requirement});
      remedy.install->removed_first = own.distributions;
    }
  }
  return remedy;
}

}  // namespace

string replacing_summary(const Snapshot& snapshot, const TorchBuild& build) {
  if (!snapshot.torch.is_known()) return "Install " + build.title();
  const Version& own = snapshot.torch->version;
  const string summary = format("Replace torch {} with {}", {own.text, build.title()});
  if (!build.version) return summary + ", which may be of another release";
  return build.version->has_release_of(own) ? summary : summary + ", for which extensions must be built again";
}

bool choose_replacement(const Machine& machine, Remedy& remedy) {
  Replacement& wanted = *remedy.replacement;
  if (std::exchange(wanted.is_chosen, true)) return remedy.install.has_value();
  const bool is_torch = starts_with(wanted.requirement, "torch");
  Remedy chosen = is_torch ? torch_remedy(machine, wanted) : framework_remedy(machine, wanted);
  if (wanted.keeps_toolkit) chosen.summary = "Keep this toolkit. " + chosen.summary;
  if (remedy.install && chosen.install) {
    remedy.summary = format("{}. {}", {chosen.summary, remedy.summary});
    remedy.earlier_installs.push_back(*chosen.install);
    return true;
  }
  remedy.summary = remedy.install ? chosen.summary : trim(format("{} {}", {remedy.summary, chosen.summary}));
  remedy.install = chosen.install;
  if (!remedy.install) remedy.command.clear();
  return remedy.install.has_value();
}

// It sees the system's packages, so that a torch among them stays.
void move_to_new_environment(const Machine& machine, Remedy& remedy) {
  const Installers& installers = machine.snapshot.installers;
  if (remedy.install->installer != Installer::pip || remedy.install->environment != installers.python) return;
  const Platform& platform = machine.snapshot.platform;
  const Path programs = format("{}/{}", {*installers.new_environment, platform.environment_programs});
  const Path python = format("{}/{}", {programs, platform.program("python")});
  (remedy.earlier_installs.empty() ? *remedy.install : remedy.earlier_installs[0]).base_python = installers.python;
  for (Install& earlier : remedy.earlier_installs) earlier.environment = python;
  remedy.install->environment = python;
  remedy.install->removed_first.clear();
  if (!remedy.command.empty() && parent(remedy.command[0]) == parent(installers.python.value_or(""))) {
    const bool is_python = remedy.command[0] == installers.python;
    remedy.command[0] = is_python ? python : format("{}/{}", {programs, base_name(remedy.command[0])});
  }
  if (installers.lacks_venv && installers.system == Installer::apt && machine.snapshot.python.is_known()) {
    const string release = release_text(parse_version(machine.snapshot.python->version));
    Install venv{Installer::apt, {format("python{}-venv", {release})}};
    venv.needs_package_lists = true;
    remedy.earlier_installs.insert(remedy.earlier_installs.begin(), venv);
  }
  remedy.summary += ". This Python refuses pip, so use a new environment";
  const optional<Setting>& named = machine.request.python;
  if (named && machine.request.from_environment({named->name})) remedy.variables.push_back({named->name, python});
  if (named && !machine.request.from_environment({named->name})) remedy.summary += ", and name that in " + named->name;
}

}  // namespace accel
