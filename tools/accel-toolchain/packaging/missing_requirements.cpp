// What a build without isolation needs from the user's own Python, and does not find there.
#include "packaging/packaging.h"

#include "probe/full/isolation.h"
#include "probe/full/packages.h"

namespace accel {
namespace {

// The first that the command names, as in `pip install -e .[dev]`. A download has none.
optional<Path> named_project(Probe& probe, const Strings& command) {
  for (const string& word : command) {
    const string folder = before(word, "[");
    if (!folder.empty() && probe.find_path(folder, {"pyproject.toml", "setup.py"})) return folder;
  }
  return {};
}

// Only a floor is compared. Builds mostly work with another version than an exact one, or with a newer one.
bool is_installed(Probe& probe, const StringMap& installed, const string& requirement) {
  const Path& metadata = get(installed, required_package(requirement));
  if (metadata.empty()) return false;
  const optional<Version> floor = required_floor(requirement);
  const optional<Version> version = parse_version(metadata_version(probe, metadata).value_or(""));
  return !floor || !version || !version->is_before(*floor);
}

bool can_do_without(Probe& probe, const StringMap& installed, const string& requirement) {
  // With a marker or a URL, only pip can tell whether it is met.
  if (contains(requirement, ";") || contains(requirement, "@")) return true;
  const string name = required_package(requirement);
  if (asks_index_for_us(requirement)) return true;
  if (name == "cmake" || name == "ninja") return probe.find_program(name).has_value();
  return name == "wheel" && is_installed(probe, installed, setuptools_that_builds_wheels);
}

}  // namespace

Findings missing_build_requirements(Probe& probe, const Snapshot& snapshot, const Strings& command) {
  if (!has(command, "--no-build-isolation") || !snapshot.python.is_known()) return {};
  const optional<Path> project = named_project(probe, command);
  const StringMap installed = installed_packages(probe, snapshot.python->module_path);
  Strings wanted = declared_build_requirements(probe, *snapshot.interpreter, project.value_or(""));
  if (installed.count("wheel") == 0) add_wheel_builder(wanted);

  Strings missing;
  for (const string& requirement : wanted) {
    const bool is_met = is_installed(probe, installed, requirement) || can_do_without(probe, installed, requirement);
    if (!is_met) missing.push_back(requirement);
  }
  Findings findings;
  if (missing.empty()) return findings;
  findings.warn(Code::build_requirement_missing,
                format("{} lacks {}, which the build may need and --no-build-isolation does not install",
                       {snapshot.python->prefix, join(missing)}),
                install_fix("Install what it lacks, then build again", python_install(snapshot.installers, missing)));
  return findings;
}

}  // namespace accel
