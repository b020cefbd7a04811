#include "install/routes.h"

#include "base/errors.h"
#include "base/line_formats.h"
#include "probe/installers.h"
#include "probe/interpreter.h"

namespace accel {
namespace {

// py-rattler can crash while Python shuts down, so the script leaves as soon as its work is done.
constexpr const char* rattler_script = R"(
import asyncio, os, sys
sys.path[0] = sys.argv[1]
import rattler
async def install(prefix, cache, channel, *specs):
    config = rattler.Config.load_from_default_locations("pixi")
    client = rattler.Client.from_config(config)
    gateway = rattler.Gateway.from_config(config, cache_dir=cache, client=client)
    machine = rattler.VirtualPackage.detect(rattler.VirtualPackageOverrides.from_env())
    records = await rattler.solve([channel], specs, gateway=gateway, virtual_packages=machine)
    for record in records:
        print(f"Fetching {record.file_name}, {(record.size or 0) / 1e6:.1f} MB", flush=True)
    await rattler.install(records, prefix, cache_dir=cache, client=client, show_progress=False)
    os._exit(0)
asyncio.run(install(*sys.argv[2:]))
)";
constexpr const char* rattler_requirement = "py-rattler==0.30.*";

// An isolated build hides pip through the first two.
StringMap python_changes(const Store& store) {
  return {{"PYTHONPATH", ""},
          {"PYTHONNOUSERSITE", ""},
          {"PIP_REQUIRE_VIRTUALENV", "0"},
          {"PIP_ROOT_USER_ACTION", "ignore"},
          {"TMPDIR", store.folder_of(scratch_name)}};
}

// pip or uv, with the interpreter that the wheels are for.
struct WheelInstaller {
  string name;
  Path python;
  Strings words;
};

optional<WheelInstaller> find_wheel_installer(Probe& probe, const Snapshot& snapshot, Integer oldest_minor) {
  Paths pythons;
  add_once(pythons, snapshot.installers.python.value_or(""));
  for (const Path& python : default_interpreters(probe, {})) add_once(pythons, python);
  const optional<Path> uv = find_uv(probe);
  const string script = format(
      "import importlib.util, sys; assert sys.version_info >= (3, {}); print(importlib.util.find_spec('pip') is not "
      "None)",
      {std::to_string(oldest_minor)});
  for (const Path& python : pythons) {
    if (!probe.skipping_closed().is_program(python)) continue;
    const ProcessResult answer = probe.run({{python, "-c", script}, {{"PYTHONPATH", ""}, {"PYTHONNOUSERSITE", ""}}});
    const bool has_pip = contains(answer.out, "True");
    // Whoever made the environment with uv has told uv of their mirrors.
    if (answer.ok() && uv && (snapshot.installers.uv_environment || !has_pip)) {
      return WheelInstaller{"uv", python, {*uv, "pip", "install", "--python", python, "--link-mode=copy"}};
    }
    if (answer.ok() && has_pip) {
      Strings words = {python, "-m", "pip", "install"};
      append(words, split("--no-user --no-compile --no-input --no-warn-conflicts --disable-pip-version-check"));
      return WheelInstaller{"pip", python, words};
    }
  }
  return {};
}

Command wheels_command(const WheelInstaller& installer, const Store& store, const string& entry,
                       const Strings& wheels) {
  Strings words = installer.words;
  append(words, {"--only-binary", ":all:", "--target", store.folder_of(entry) + "/site-packages"});
  append(words, wheels);
  return {words, python_changes(store), Timeout::download};
}

optional<Route> wheel_route(Probe& probe, const Snapshot& snapshot, const Order& order) {
  const Strings& wheels = order.recipe.wheels;
  const optional<WheelInstaller> installer = wheels.empty() ? std::nullopt : find_wheel_installer(probe, snapshot, 7);
  if (!installer) return {};
  return Route{format("PyPI or your mirror of it, by {}", {installer->name}), wheels,
               wheels_command(*installer, snapshot.store, order.name, wheels)};
}

// The package cache goes with the scratch folder, so that removing an entry frees its space. conda need not list the
// entry among the user's environments, and must not hold the packages against a driver, which building does not need.
StringMap conda_changes(const Probe& probe, const Store& store, const Order& order) {
  const Path scratch = store.folder_of(scratch_name);
  StringMap changes = python_changes(store);
  if (!probe.variable("CONDA_PKGS_DIRS")) changes["CONDA_PKGS_DIRS"] = scratch + "/packages";
  if (!probe.variable("MAMBA_ROOT_PREFIX")) changes["XDG_DATA_HOME"] = scratch;
  changes["CONDA_REGISTER_ENVS"] = "false";
  if (order.entry.kind != EntryKind::host_compiler) {
    changes["CONDA_OVERRIDE_" + upper(order.entry.backend.name)] = order.entry.version->text;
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

optional<Route> conda_route(Probe& probe, const Snapshot& snapshot, const Order& order) {
  const Store& store = snapshot.store;
  Strings packages = order.recipe.conda_packages;
  if (packages.empty()) return {};
  if (!probe.platform.uses_msvc) append(packages, order.recipe.conda_stubs);
  const string mirror = unquote(probe.variable("ACCEL_CONDA_CHANNEL").value_or(""));
  Route route{"", packages, {{}, conda_changes(probe, store, order), Timeout::download}};
  if (const optional<Path> conda = find_conda(probe)) {
    const string channel = value_or(mirror, "conda-forge");
    route.source = format("{}, by {}", {channel, probe.platform.program_name(*conda)});
    route.command.words = {*conda, "create", "-y", "-p", store.folder_of(order.name), "--override-channels",
                           "-c",   channel};
  } else if (const optional<WheelInstaller> installer = find_wheel_installer(probe, snapshot, 10)) {
    const string channel = value_or(mirror, channel_for_rattler(probe));
    route.source = channel + ", by py-rattler";
    route.fetch_rattler = wheels_command(*installer, store, rattler_entry, {rattler_requirement});
    route.command.words = {installer->python, "-B", "-c", rattler_script};
    append(route.command.words, {store.folder_of(rattler_entry) + "/site-packages", store.folder_of(order.name),
                                 store.folder_of(scratch_name), channel});
  } else {
    return {};
  }
  append(route.command.words, packages);
  return route;
}

}  // namespace

Routes routes_for(Probe& probe, const Snapshot& snapshot, const Order& order) {
  Routes routes;
  if (const optional<Route> by_wheels = wheel_route(probe, snapshot, order)) routes.push_back(*by_wheels);
  if (const optional<Route> by_conda = conda_route(probe, snapshot, order)) {
    // Where torch came from is known to be in reach.
    routes.insert(snapshot.torch.is_known() && snapshot.torch->is_condas() ? routes.begin() : routes.end(), *by_conda);
  }
  if (!routes.empty()) return routes;
  throw Failure(
      format("{} cannot be fetched: it takes micromamba, mamba or conda, or a Python from 3.10 on with pip or "
             "uv, and none is on PATH",
             {order.title}));
}

}  // namespace accel
