// The environment that env prints, and that exec gives its command.
#include "cli/full/full_commands.h"

#include "cli/option_values.h"
#include "output/full/for_programs.h"
#include "probe/probe.h"

namespace accel {
namespace {

// The build may run in another folder.
string with_absolute_paths(const System& system, const Option& option, const string& value) {
  if (!has(split("EXE DIR PATH FILE"), option.value) && !option.is(Option::adds_paths)) return value;
  Paths paths = option.is(Option::adds_paths) ? split(value, system.platform().list_separator + ";") : Paths{value};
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
    if (value.empty() || stays_here) continue;
    variables[option.variable()] = option.value != nullptr ? with_absolute_paths(system, option, value) : value;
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

bool starts_afresh(const Arguments& arguments) {
  return has(split("env exec"), arguments.command->name) && !arguments.given("keep-options");
}

void take_out_exports(System& system, const Arguments& arguments) {
  const MarkedOptions options = starts_afresh(arguments) ? MarkedOptions::go : MarkedOptions::stay;
  system.set_environment(without_exports(system.platform(), system.inherited_environment(), options));
}

optional<EarlierExports> earlier_exports(const System& system, const Arguments& arguments) {
  optional<EarlierExports> exports =
      starts_afresh(arguments) ? std::nullopt : exports_in(system.inherited_environment());
  if (exports) exports->will_be_replaced = arguments.given("keep-options");
  return exports;
}

}  // namespace accel
