#include "probe/full/isolation.h"

#include "base/full/requirement.h"
#include "probe/full/packages.h"
#include "probe/store_probe.h"
#include "probe/torch_files.h"
#include "python_programs.h"

namespace accel {
namespace {

// The frontend works in a copy of the project at times, and then only PWD is still the user's folder.
Paths project_folders(const Probe& probe) {
  return {probe.system.absolute_path("."), probe.variable("PWD").value_or(".")};
}

optional<Path> users_interpreter(Probe probe, const Request& request, Frontend frontend) {
  Paths candidates = default_interpreters(probe, request);
  // uv takes the project's .venv without its being active, but an active one first.
  Paths environments;
  for (const Path& candidate : candidates) {
    if (probe.exists(parent(candidate, 2) + "/pyvenv.cfg")) environments.push_back(candidate);
  }
  for (const Path& folder : project_folders(probe)) environments.push_back(interpreter_in(probe, folder + "/.venv"));
  if (frontend == Frontend::uv) candidates.insert(candidates.begin(), environments.begin(), environments.end());
  for (const Path& candidate : candidates) {
    if (!frontend_of(candidate) && probe.is_program(candidate)) return candidate;
  }
  return {};
}

// The backend, and then the requirements.
Strings build_system_of(Probe& probe, const Path& interpreter, const Path& file) {
  // If the file is faulty, the frontend says so itself.
  Strings listed = lines(probe.run({{interpreter, "-I", "-c", build_requirements_py, file}}).out);
  // A Python before 3.11 that has no pip cannot read TOML.
  for (const Path& other : default_interpreters(probe, {})) {
    if (!listed.empty() || !probe.skipping_closed().is_program(other)) continue;
    listed = lines(probe.run({{other, "-I", "-c", build_requirements_py, file}}).out);
  }
  return listed;
}

// The project's own, and the tools that its backend has asked the frontend for since.
Strings build_requirements(Probe& probe, const Path& interpreter, const Python& python) {
  Strings requirements = declared_build_requirements(probe, interpreter, probe.system.absolute_path("."));
  add_wheel_builder(requirements);
  const StringMap present = installed_packages(probe, python.module_path);
  for (const char* tool : {"cmake", "ninja"}) {
    if (frontend_of(get(present, tool))) add_once(requirements, tool);
  }
  return requirements;
}

optional<Isolation> find_isolation(Probe& probe, const Request& request, const Path& interpreter,
                                   const Python& python) {
  optional<Path> outside = interpreter;
  optional<Frontend> frontend = frontend_of(python.prefix);
  if (frontend) outside = users_interpreter(probe.skipping_closed(), request, *frontend);
  // pip keeps the user's interpreter, and hides its packages through variables.
  if (!frontend) frontend = frontend_of(get(request.environment, "PYTHONPATH"));
  if (!frontend || !outside) return {};
  return Isolation{*frontend, *outside, build_requirements(probe, *outside, python)};
}

}  // namespace

void probe_isolation(Probe& probe, const Request& request, Snapshot& snapshot) {
  snapshot.isolation = find_isolation(probe, request, *snapshot.interpreter, *snapshot.python);
  if (!snapshot.isolation) return;
  const Path& interpreter = snapshot.isolation->interpreter;
  const Probed<Python> outside =
      ask_python(probe, interpreter, {"torch"}, {{"PYTHONPATH", ""}, {"PYTHONNOUSERSITE", ""}});
  snapshot.torch_outside_isolation = examine<Torch>([&] { return find_torch(probe, request, outside); });
  // What a fix installs into the temporary environment would be gone with it.
  snapshot.installers = find_installers(probe, outside, interpreter, snapshot.torch_outside_isolation);
  // A project that does not know of us may ask its Python for torch itself.
  if (request.is_configuring() && !request.is_injected() && can_follow_outer_torch(probe, request, snapshot)) {
    snapshot.torch = snapshot.torch_outside_isolation;
  }
}

bool can_follow_outer_torch(Probe& probe, const Request& request, const Snapshot& snapshot) {
  const Probed<Torch>& outside = snapshot.torch_outside_isolation;
  if (!snapshot.isolation || !outside.is_known() || has(request.allowed_codes, Code::torch_isolated)) return false;
  const Path file = probe.system.absolute_path("pyproject.toml");
  const Strings listed = probe.exists(file) ? build_system_of(probe, snapshot.isolation->interpreter, file) : Strings();
  for (const Requirement& each :
       requirements_that_hold(listed, {}, marker_variables(*snapshot.python, probe.platform))) {
    if (package_key(each.name) == "torch" && !each.admits(outside->version.text)) return false;
  }
  return true;
}

Strings declared_build_requirements(Probe& probe, const Path& interpreter, const Path& project) {
  if (project.empty() || !probe.exists(project + "/pyproject.toml")) return {"setuptools"};
  const Strings listed = build_system_of(probe, interpreter, project + "/pyproject.toml");
  Strings requirements;
  bool lacks_setuptools = !listed.empty() && starts_with(listed[0], "setuptools.");
  for (size_t at = 1; at < listed.size(); ++at) {
    if (required_package(listed[at]) == "setuptools") lacks_setuptools = false;
    if (required_package(listed[at]) != "torch") add_once(requirements, listed[at]);
  }
  if (lacks_setuptools) requirements.emplace_back("setuptools");
  return requirements;
}

void add_wheel_builder(Strings& requirements) {
  const Version needed = *required_floor(setuptools_that_builds_wheels);
  for (string& requirement : requirements) {
    if (required_package(requirement) != "setuptools") continue;
    const optional<Version> floor = required_floor(requirement);
    if (floor && !floor->is_before(needed)) return;
    const bool may_exclude_newer = requirement.find_first_of("<~;") != string::npos || contains(requirement, "==");
    if (may_exclude_newer) {
      add_once(requirements, "wheel");
    } else {
      requirement = setuptools_that_builds_wheels;
    }
    return;
  }
}

}  // namespace accel
