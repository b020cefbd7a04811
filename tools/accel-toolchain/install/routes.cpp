#include "install/routes.h"

#include "base/errors.h"
#include "base/line_formats.h"
#include "install/open_store.h"
#include "install/wheel_installer.h"
#include "probe/store_probe.h"
#include "probe/torch_files.h"
#include "python_programs.h"
#include "vendors/needs.h"

namespace accel {
namespace {

constexpr const char* rattler_requirement = "py-rattler==0.30.*";

optional<Route> wheel_route(Probe& probe, const Snapshot& snapshot, const InstallRequest& wanted) {
  const Strings& wheels = wanted.recipe.wheels;
  const optional<WheelInstaller> installer = wheels.empty() ? std::nullopt : find_wheel_installer(probe, snapshot, 7);
  if (!installer) return {};
  Route route{format("PyPI or your mirror of it, by {}", {installer->name}), wheels,
              installer->fetching(wheels, snapshot.store, wanted.name)};
  // A frontend would build one that has no wheel, too.
  if (wanted.is_build_tool()) append(route.command.words, {"--no-deps", "--only-binary", ":none:"});
  append(route.command.words, wanted.installer_options);
  return route;
}

// The package cache goes with the scratch folder, so that removing an entry frees its space. conda need not list the
// entry among the user's environments, and must not hold the packages against a driver, which building does not need.
StringMap conda_changes(const Probe& probe, const Store& store, const InstallRequest& wanted) {
  const Path scratch = store.folder_of(scratch_name);
  // pip's build isolation sets PYTHONPATH and PYTHONNOUSERSITE, which would mislead a conda that is written in Python.
  StringMap changes = {{"PYTHONPATH", ""}, {"PYTHONNOUSERSITE", ""}, {"TMPDIR", scratch}};
  if (!probe.variable("CONDA_PKGS_DIRS")) changes["CONDA_PKGS_DIRS"] = scratch + "/packages";
  if (!probe.variable("MAMBA_ROOT_PREFIX")) changes["XDG_DATA_HOME"] = scratch;
  changes["CONDA_REGISTER_ENVS"] = "false";
  if (wanted.entry.kind != EntryKind::host_compiler) {
    changes["CONDA_OVERRIDE_" + upper(wanted.entry.backend.name)] = wanted.entry.version->text;
  }
  return changes;
}

// py-rattler reads pixi's settings and not conda's:  channel_alias: https://mirror.example/conda
string channel_for_rattler(Probe& probe) {
  const Path settings = probe.variable("CONDARC").value_or(probe.system.home_folder() + "/.condarc");
  const string in_file = unquote(before(labelled_value(probe.read_head(settings), "channel_alias"), " #"));
  string alias = value_or(probe.variable("CONDA_CHANNEL_ALIAS").value_or(""), in_file);
  remove_suffix(alias, "/");
  return alias.empty() ? "conda-forge" : alias + "/conda-forge";
}

optional<Route> conda_route(Probe& probe, const Snapshot& snapshot, const InstallRequest& wanted) {
  const Store& store = snapshot.store;
  Strings packages = conda_packages_for(wanted.recipe.conda_packages, snapshot);
  if (packages.empty()) return {};
  const string processor = probe.platform.processor == "x86_64" ? "64" : probe.platform.processor;
  for (string& package : packages) package = replace_all(package, "{}", processor);
  if (!probe.platform.uses_msvc) append(packages, wanted.recipe.conda_stubs);
  const string mirror = unquote(probe.variable("ACCEL_CONDA_CHANNEL").value_or(""));
  Route route{"", packages, {{}, conda_changes(probe, store, wanted), Timeout::download}};
  if (const optional<Path> conda = find_conda(probe)) {
    const string channel = value_or(mirror, "conda-forge");
    route.source = format("{}, by {}", {channel, probe.platform.program_name(*conda)});
    route.command.words = {*conda, "create", "-y", "-p", store.folder_of(wanted.name), "--override-channels",
                           "-c",   channel};
  } else if (const optional<WheelInstaller> installer = find_wheel_installer(probe, snapshot, 10)) {
    const string channel = value_or(mirror, channel_for_rattler(probe));
    route.source = channel + ", by py-rattler";
    route.fetch_rattler = installer->fetching({rattler_requirement}, store, rattler_entry);
    route.command.words = {installer->python, "-I", "-B", "-c", rattler_install_py};
    append(route.command.words, {store.folder_of(rattler_entry) + "/site-packages", store.folder_of(wanted.name),
                                 store.folder_of(scratch_name), channel});
  } else {
    return {};
  }
  if (wanted.recipe.without_dependencies) route.command.words.emplace_back("--no-deps");
  append(route.command.words, packages);
  return route;
}

// Package managers print parts of a mirror's URL, without the scheme by which it would be known.
void hide_mirrors(System& system, const Route& route) {
  Strings settings = route.command.words;
  for (const StringMap& variables :
       {system.environment(), route.command.environment, route.fetch_rattler.value_or(Command()).environment}) {
    for (const auto& [name, value] : variables) {
      if (has(split("PIP UV CONDA MAMBA"), before(name, "_")) || ends_with(upper(name), "_PROXY")) {
        append(settings, split(value));
      }
    }
  }
  for (const string& setting : settings) {
    if (starts_with(setting, "http")) system.secrets.add_mirror(setting);
  }
}

}  // namespace

Routes routes_for(System& system, const Snapshot& snapshot, const InstallRequest& wanted) {
  Probe probe(system);
  Routes routes;
  // A library's wheel for Windows has nothing to link.
  const bool is_library = wanted.entry.kind == EntryKind::library && !wanted.is_build_tool();
  const optional<Route> by_wheels = wheel_route(probe, snapshot, wanted);
  if (by_wheels && !(is_library && probe.platform.uses_msvc)) routes.push_back(*by_wheels);
  if (const optional<Route> by_conda = conda_route(probe, snapshot, wanted)) {
    // Where torch came from is known to be in reach.
    routes.insert(snapshot.torch.is_known() && snapshot.torch->is_condas() ? routes.begin() : routes.end(), *by_conda);
  }
  for (const Route& route : routes) hide_mirrors(system, route);
  if (!routes.empty()) return routes;
  throw Failure(
      format("{} cannot be fetched: it takes micromamba, mamba or conda, or a Python from 3.10 on with pip or "
             "uv, and none is on PATH",
             {wanted.title}));
}

}  // namespace accel
