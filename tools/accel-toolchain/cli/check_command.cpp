#include "cli/steps.h"

namespace accel {
namespace {

int run_check(System& system, const Arguments& arguments) {
  Machine machine;
  const Plan plan = plan_or_replay(system, arguments, machine);
  save_if_asked(system, arguments, machine);
  return print_verdict(system, arguments, machine.request, plan);
}

}  // namespace

Subcommand check_command() {
  const Options options = {json_option,
                           {"runtime", nullptr, "Also checks for running here"},
                           {"compile", nullptr, "Proves the verdict with a trial compile"},
                           save_option,
                           replay_option,
                           {"settings"}};
  return {"check", run_check, "Give the verdict for building here", options};
}

}  // namespace accel
