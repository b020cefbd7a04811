// The command that installs a chosen build of torch.
#include "choose/full/torch_choice.h"

namespace accel {
namespace {

Install conda_install(const Snapshot& snapshot, const TorchChoice& choice, const string& requirement) {
  const TorchBuild& build = *choice.build;
  string bounds = after(requirement, "torch");
  // The newest that meets this is of the same release, if that has such a build.
  if (bounds.empty() && snapshot.torch.is_known() && !snapshot.torch->version.is_before(*build.conda_since)) {
    bounds = "<=" + snapshot.torch->version.numbers().text;
  }
  const string package = format("pytorch {} {}", {value_or(bounds, "*"), build.conda_build});
  Install install{Installer::conda, {package}, snapshot.installers.conda_prefix};
  // Its solver refuses a build for a driver that it does not see.
  const Inventory* inventory = choice.target.inventory;
  const bool has_driver = inventory != nullptr && (inventory->driver || inventory->api_version);
  if (build.runtime && !has_driver) {
    install.variables["CONDA_OVERRIDE_" + upper(build.backend.name)] = build.runtime->text;
  }
  return install;
}

// By name. A release that only the installed torch knows of keeps the companions that it has.
StringMap wanted_versions(const TorchBuild& build, const StringMap& installed) {
  StringMap wanted = {{"torch", build.version->text}};
  for (const auto& [name, version] : installed) {
    wanted.emplace(name, value_or(get(build.companions, name), before(version, "+")));
  }
  return wanted;
}

string device_extras(const TorchChoice& choice) {
  Strings names;
  for (const string& device : choice.target.architectures) add_once(names, "device-" + device);
  return format("[{}]", {value_or(join(names, ","), "device-all")});
}

}  // namespace

Install torch_install(const Machine& machine, const TorchChoice& choice, const string& requirement) {
  const TorchBuild& build = *choice.build;
  if (!build.version) return conda_install(machine.snapshot, choice, requirement);
  const StringMap installed = installed_versions(machine.snapshot);
  const StringMap wanted = wanted_versions(build, installed);
  // An installer takes any build of a version for one that is asked for without a label.
  Strings taken_for_wanted;
  for (const auto& [name, version] : installed) {
    if (!choice.keeps_installed && before(version, "+") == get(wanted, name)) taken_for_wanted.push_back(name);
  }
  const bool came_from_index = contains(get(installed, "torch"), "+");
  const bool pypi_serves = build.is_on_pypi && taken_for_wanted.empty() && !came_from_index;
  Install install = python_install(machine.snapshot.installers, {});
  if (!pypi_serves) install.index = non_empty(build.index);
  const string label = install.index && !build.label.empty() ? "+" + build.label : "";
  if (label.empty()) install.removed_first = taken_for_wanted;
  for (const auto& [name, version] : wanted) {
    // torchaudio has little device code, and keeps it.
    const string extras = build.is_split_by_device && name != "torchaudio" ? device_extras(choice) : "";
    install.packages.push_back(format("{}{}=={}{}", {name, extras, version, label}));
  }
  return install;
}

}  // namespace accel
