#include "cli/full/full_commands.h"
#include "cli/full/saved_options.h"
#include "output/exports.h"
#include "output/verdict.h"
#include "record/generated_folder.h"

namespace accel {
namespace {

int run_env(System& system, const Arguments& arguments) {
  Machine machine;
  const Plan plan = plan_or_replay(system, arguments, machine);
  const bool failed = plan.findings.failed();
  if (!failed && !arguments.given("replay")) write_tree(system, machine.request, plan.settings);
  // Python's prepare() takes the exports and the version files from one probing.
  if (!failed && arguments.given("out")) {
    write_version_files(system, system.absolute_path(arguments.required("out")), plan);
  }

  if (arguments.given("json")) {
    Json json = verdict_json(plan);
    json.set("environment", failed ? Json() : Json::object(exported_variables(plan)));
    json.set("cmake_args", failed ? Json() : Json(cmake_arguments(plan)));
    print_json(system, json.set("definitions", plan.settings.definitions).set("dll_dirs", plan.settings.dll_dirs));
  } else if (print_problems(system, plan.findings, plan.platform)) {
    system.print(Stream::output, variables_script(plan.platform.shell, exported_variables(plan)));
  }
  return failed ? 1 : 0;
}

}  // namespace

Subcommand env_command() {
  return {"env", run_env, "Print shell exports for the choice", {json_option, replay_option, {"out", "DIR"}}};
}

}  // namespace accel
