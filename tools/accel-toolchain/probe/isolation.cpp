#include "probe/isolation.h"

#include "probe/interpreter.h"
#include "probe/packages.h"
#include "probe/python.h"

namespace accel {
namespace {

// Each names its temporary environments so; build's name ends in eight random characters.
optional<Frontend> frontend_of(string_view path) {
  if (contains(path, "pip-build-env-")) return Frontend::pip;
  if (contains(path, "/builds-v0/")) return Frontend::uv;
  if (leading(after(path, "/build-env-"), name_characters).size() == 8) return Frontend::build;
  return {};
}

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

// The project's own, and the tools that its backend has asked the frontend for since.
Strings build_requirements(Probe& probe, const Python& python) {
  const string pyproject = probe.read_first(probe.system.absolute_path("."), {"pyproject.toml"});
  Strings requirements = declared_build_requirements(pyproject);
  add_wheel_builder(requirements);
  const StringMap present = installed_packages(probe, python.module_path);
  for (const char* tool : {"cmake", "ninja"}) {
    if (frontend_of(get(present, tool))) add_once(requirements, tool);
  }
  return requirements;
}

}  // namespace

optional<Isolation> find_isolation(Probe& probe, const Request& request, const Path& interpreter,
                                   const Python& python) {
  optional<Path> outside = interpreter;
  optional<Frontend> frontend = frontend_of(python.prefix);
  if (frontend) outside = users_interpreter(probe.skipping_closed(), request, *frontend);
  // pip keeps the user's interpreter, and hides its packages through variables.
  if (!frontend) frontend = frontend_of(get(request.environment, "PYTHONPATH"));
  if (!frontend || !outside) return {};
  return Isolation{*frontend, *outside, build_requirements(probe, python)};
}

Probed<Python> ask_python_outside(Probe& probe, const Isolation& isolation) {
  return ask_python(probe, isolation.interpreter, {"torch"}, {{"PYTHONPATH", ""}, {"PYTHONNOUSERSITE", ""}});
}

Strings parse_build_requirements(string_view pyproject) {
  const string list = after(after(after(pyproject, "[build-system]"), "requires"), "[");
  Strings requirements;
  for (size_t at = 0; at < list.size() && list[at] != ']'; ++at) {
    const bool is_quote = list[at] == '"' || list[at] == '\'';
    if (!is_quote && list[at] != '#') continue;
    const size_t end = list.find(is_quote ? list[at] : '\n', at + 1);
    if (end == string::npos) break;
    if (is_quote) add_once(requirements, list.substr(at + 1, end - at - 1));
    at = end;
  }
  return requirements;
}

Strings declared_build_requirements(string_view pyproject) {
  Strings requirements;
  bool lists_setuptools = false;
  for (const string& requirement : parse_build_requirements(pyproject)) {
    lists_setuptools = lists_setuptools || required_package(requirement) == "setuptools";
    if (required_package(requirement) != "torch") requirements.push_back(requirement);
  }
  const string backend = between(pyproject, "build-backend", "\n");
  const bool uses_setuptools = backend.empty() || contains(backend, "setuptools.");
  if (uses_setuptools && !lists_setuptools) requirements.emplace_back("setuptools");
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
