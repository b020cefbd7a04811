// Which Python's torch counts.
#include "probe/torch_files.h"

namespace accel {
namespace {

Paths active_interpreters(Probe& probe, const Request& request) {
  Paths interpreters;
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    const optional<Setting> prefix = request.from_environment({variable});
    if (prefix) interpreters.push_back(probe.system.absolute_path(interpreter_in(probe, prefix->value)));
  }
  return interpreters;
}

// Even as a link whose Python was removed, or in a folder without permission. An environment that never had a Python,
// as conda's may not, is something else.
bool has_interpreter(Probe& probe, const Path& interpreter) {
  const Probed<bool> is_there = examine<bool>(
      [&] { return probe.exists(interpreter) || has(probe.list_folder(parent(interpreter)), base_name(interpreter)); });
  return is_there.is_unknown() || *is_there;
}

optional<Path> interpreter_beside_helper(Probe& probe) {
  const optional<Path> environment = helpers_environment(probe);
  if (!environment) return {};
  Path interpreter = interpreter_in(probe, *environment);
  // pipx and uv give each tool an environment of its own, which says nothing about the user's torch.
  if (probe.is_program(interpreter) && find_installed_torch(probe, *environment)) return interpreter;
  return {};
}

}  // namespace

optional<Path> helpers_environment(Probe& probe) {
  const Path helper = probe.system.own_path();
  if (!has({"bin", probe.platform.environment_programs}, base_name(parent(helper)))) return {};
  if (base_name(parent(helper, 3)) != "site-packages") return parent(helper, 2);
  return parent(helper, base_name(parent(helper, 4)) == "Lib" ? 5 : 6);
}

Path interpreter_in(Probe& probe, const Path& environment) {
  const string python = probe.platform.program("python");
  // On Windows, conda's environments and Python's own installer keep it at the top.
  Path at_top = format("{}/{}", {environment, python});
  if (!probe.platform.program_suffix.empty() && probe.is_program(at_top)) return at_top;
  return format("{}/{}/{}", {environment, probe.platform.environment_programs, python});
}

optional<Path> find_installed_torch(Probe& probe, const Path& environment) {
  return probe.find_path(environment,
                         {"lib/python3*/site-packages/torch/version.py", "Lib/site-packages/torch/version.py"});
}

Paths default_interpreters(Probe& probe, const Request& request) {
  Paths interpreters = active_interpreters(probe, request);
  // The Store's folder has a python.exe whether or not that Python is installed. py is python.org's launcher.
  Paths from_store;
  for (const string& name : split(probe.platform.program_suffix.empty() ? "python3 python" : "python python3 py")) {
    for (const Path& folder : probe.system.path_folders()) {
      Paths& list = base_name(folder) == "WindowsApps" ? from_store : interpreters;
      list.push_back(format("{}/{}", {folder, probe.platform.program(name)}));
    }
  }
  append(interpreters, from_store);
  return interpreters;
}

optional<Path> find_interpreter(Probe& probe, const Request& request) {
  if (request.python) {
    Path named = probe.named_program(request.python->value);
    if (!probe.is_folder(named)) return named;
    Path within = interpreter_in(probe, named);
    if (probe.exists(within)) return within;
    return probe.find_path(named, {probe.platform.program("python")}).value_or(named);
  }
  if (request.commands_python) return request.commands_python;
  for (const Path& interpreter : active_interpreters(probe, request)) {
    // The active environment's torch must not pass for absent because another Python lacks it.
    if (has_interpreter(probe, interpreter)) return interpreter;
  }
  if (optional<Path> interpreter = interpreter_beside_helper(probe)) return interpreter;
  for (const Path& interpreter : default_interpreters(probe, request)) {
    if (probe.skipping_closed().is_program(interpreter)) return interpreter;
  }
  return {};
}

// build's name ends in eight random characters.
optional<Frontend> frontend_of(string_view path) {
  if (contains(path, "pip-build-env-")) return Frontend::pip;
  if (contains(path, "/builds-v0/")) return Frontend::uv;
  if (leading(after(path, "/build-env-"), name_characters).size() == 8) return Frontend::build;
  return {};
}

}  // namespace accel
