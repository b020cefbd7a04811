#include "cli/full/full_commands.h"
#include "packaging/packaging.h"

namespace accel {
namespace {

int run_variant(System& system, const Arguments& arguments) {
  Machine machine;
  const Plan plan = plan_or_replay(system, arguments, machine);
  if (!print_problems(system, plan.findings, plan.platform)) return 1;
  const Strings answer =
      arguments.given("properties") ? variant_properties(plan, machine.request) : Strings{plan.variant.value_or("")};
  for (const string& line : answer) print_line(system, line);
  return 0;
}

}  // namespace

Subcommand variant_command() {
  return {"variant",
          run_variant,
          "Print the wheel suffix",
          {{"properties", nullptr, "Prints the properties of a PEP 825 wheel variant instead"}, replay_option}};
}

}  // namespace accel
