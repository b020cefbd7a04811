// check, as CMake calls it.
#include "cli/steps.h"

namespace accel {
namespace {

int run_check(System& system, const Arguments& arguments) {
  Machine machine{read_request(system, arguments)};
  return print_verdict(system, arguments, plan_build(system, arguments, machine));
}

}  // namespace

Subcommand check_command() {
  const Options options = {json_option,
                           {"runtime", nullptr, "also check for running here"},
                           {"compile", nullptr, "prove the verdict with a trial compile"}};
  return {"check", run_check, "Give the verdict for building here", options};
}

}  // namespace accel
