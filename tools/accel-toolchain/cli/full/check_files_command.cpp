// check, with --save and --replay.
#include "cli/full/full_commands.h"
#include "cli/full/saved_options.h"
#include "report/report_probe.h"

namespace accel {
namespace {

int run_check_with_files(System& system, const Arguments& arguments) {
  Machine machine;
  const Plan plan = plan_or_replay(system, arguments, machine);
  if (arguments.given("save")) machine.snapshot.system = probe_system_details(system);
  save_if_asked(system, arguments, machine);
  return print_verdict(system, arguments, plan);
}

}  // namespace

Subcommand check_command_with_files() {
  Subcommand command = check_command();
  command.run = run_check_with_files;
  command.options.push_back(save_option);
  command.options.push_back(replay_option);
  return command;
}

}  // namespace accel
