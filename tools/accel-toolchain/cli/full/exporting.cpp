#include "cli/full/exporting.h"

#include "cli/option_values.h"
#include "output/exports.h"
#include "probe/probe.h"

namespace accel {
namespace {

// The build may run in another folder.
string with_absolute_paths(const System& system, const Option& option, const string& value) {
  if (!has(split("EXE DIR PATH FILE"), option.value) && option.repeat != Option::Repeat::adds_paths) return value;
  Paths paths =
      option.repeat == Option::Repeat::adds_paths ? split(value, system.platform().list_separator + ";") : Paths{value};
  for (Path& path : paths) {
    path = typed_path(system, path);
    const bool is_place = contains(path, "/") || Probe(system).skipping_unanswered().is_folder(path);
    if (is_place || option.name == string_view("store")) path = system.absolute_path(path);
  }
  return join(paths, ";");
}

// So that a project which asks us itself gets the same answer.
StringMap options_to_pass_on(const System& system, const Arguments& arguments) {
  StringMap variables;
  for (const Option& option : common_options()) {
    const string name = option.name;
    const string& value = get(arguments.options, name);
    // Downloads were allowed for this command alone. The Python module names its own interpreter, asked or not.
    const bool stays_here =
        name == "install" || name == "shell" || (name == "python" && arguments.given("keep-options"));
    if (!option.has_variable || value.empty() || stays_here) continue;
    variables[variable_of(name)] = option.value != nullptr ? with_absolute_paths(system, option, value) : value;
  }
  return variables;
}

}  // namespace

EnvironmentChanges changes_for_build(const System& system, const Arguments& arguments, const Plan& plan) {
  StringMap exports = exported_variables(plan);
  exports.merge(options_to_pass_on(system, arguments));
  const optional<EarlierExports> earlier = exports_in(system.inherited_environment());
  const bool is_under_exec = !starts_afresh(arguments) && earlier && earlier->is_exec;
  exports.merge(
      exports_variables({system.own_path(), plan.build ? plan.build->toolkit.driver().path : "",
                         plan.torch->version.text, is_under_exec || arguments.command->name == string_view("exec")}));
  const StringMap wanted = with_exports(system.platform(), system.environment(), exports);
  EnvironmentChanges changes = changes_between(system.inherited_environment(), wanted);
  // Also those that have their value already, so that the result is whole in another shell.
  for (const auto& [name, value] : wanted) {
    if (starts_with(name, "_ACCEL_")) changes.set[name] = value;
  }
  for (const auto& [name, value] : exports) {
    changes.set.erase(system.platform().key(name));
    changes.set[name] = value;
  }
  return changes;
}

}  // namespace accel
