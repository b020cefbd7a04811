#include "base/errors.h"
#include "cli/full/full_commands.h"
#include "cli/request_reader.h"
#include "output/full/for_programs.h"
#include "output/verdict.h"
#include "record/generated_folder.h"
#include "watch/launcher.h"
#include "watch/toolkit_root.h"

namespace accel {
namespace {

int undo_exports(System& system, const Arguments& arguments) {
  if (arguments.given("replay")) throw UsageError("env takes --undo or --replay, not both");
  configure_system(system, arguments);
  const EnvironmentChanges changes = changes_between(system.inherited_environment(), system.environment());
  const Json json = json_document().set("environment", Json::object(changes.set)).set("unset", changes.unset);
  system.print_verbatim(arguments.given("json") ? write_json(json)
                                                : variables_script(system.platform().shell, changes));
  return 0;
}

int run_env(System& system, const Arguments& arguments) {
  if (arguments.given("undo")) return undo_exports(system, arguments);
  Machine machine;
  Plan plan = plan_or_replay(system, arguments, machine);
  const bool failed = plan.findings.failed();
  if (!failed && !arguments.given("replay")) write_tree(system, machine.request, plan.settings);
  // A project that asks us itself stays in the sight of the exec around it.
  const optional<Session> session = arguments.given("keep-options") ? current_session(system) : std::nullopt;
  if (!failed && session) {
    put_launcher_in_front(system, machine, plan);
    export_session(system, *session, plan.settings);
  } else if (!failed) {
    use_merged_root(system, machine.request, plan, !arguments.given("replay"));
  }
  // Python's prepare() takes the exports and the version files from one probing.
  if (!failed && arguments.given("out")) {
    write_version_files(system, system.absolute_path(arguments.required("out")), plan);
  }
  const EnvironmentChanges changes = failed ? EnvironmentChanges() : changes_for_build(system, arguments, plan);
  if (arguments.given("json")) {
    Json json = system.secrets.hidden_in_json(verdict_json(plan));
    json.set("environment", failed ? Json() : Json::object(changes.set)).set("unset", changes.unset);
    json.set("cmake_args", failed ? Json() : Json(cmake_arguments(plan)));
    json.set("definitions", plan.settings.definitions).set("dll_dirs", plan.settings.dll_dirs);
    system.print_verbatim(write_json(json));
  } else if (print_problems(system, plan.findings, plan.platform)) {
    // This system's shell also for a replay, since what one shell takes as text another may run.
    system.print_verbatim(variables_script(system.platform().shell, changes));
  }
  return failed ? 1 : 0;
}

}  // namespace

Subcommand env_command() {
  const Options options = {json_option,
                           {"undo", nullptr, "Prints what takes our exports out of the shell again"},
                           replay_option,
                           {"out", "DIR"},
                           {"keep-options"}};
  return {"env", run_env, "Print shell exports for the choice", options};
}

}  // namespace accel
