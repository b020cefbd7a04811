// The commands that the launcher's scripts and the Python hook call.
#include "base/errors.h"
#include "cli/full/full_commands.h"
#include "cli/request_reader.h"
#include "cli/steps.h"
#include "system/full/operations.h"
#include "watch/build_tools.h"
#include "watch/launcher.h"

namespace accel {
namespace {

int run_compile(System& system, const Arguments& arguments) {
  if (system.operations().steps() == nullptr) throw UsageError("this system has no launcher");
  configure_system(system, arguments);
  return could_not_start(system, arguments.operands[0],
                         launch_step(system, arguments.required("folder"), arguments.operands));
}

// Prints the folders, as a JSON list.
int run_build_tools(System& system, const Arguments& arguments) {
  const optional<Session> session = current_session(system);
  Paths folders;
  if (session && arguments.given("built")) {
    note_built_project(system, *session);
  } else if (session) {
    const Paths earlier = system.platform().split_paths(get(system.inherited_environment(), "_ACCEL_TOOLS"));
    const ToolsRequest wanted = {system.platform().to_path(arguments.required("python")), arguments.operands,
                                 arguments.given("project"), arguments.given("wheel"), earlier};
    folders = supply_build_tools(system, read_request(system, arguments), *session, wanted);
  }
  system.print_json(folders);
  return 0;
}

}  // namespace

Subcommand compile_command() {
  return {"compile", run_compile, nullptr, {{"folder", "DIR"}}, Operands::command, "-- COMMAND..."};
}

Subcommand build_tools_command() {
  return {"build-tools", run_build_tools,   nullptr, {{"project"}, {"wheel"}, {"built"}},
          Operands::any, "[REQUIREMENT...]"};
}

}  // namespace accel
