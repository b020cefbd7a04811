#include "cli/full/full_commands.h"
#include "packaging/packaging.h"

namespace accel {
namespace {

int run_variant(System& system, const Arguments& arguments) {
  Machine machine;
  const Plan plan = plan_or_replay(system, arguments, machine);
  if (!print_problems(system, plan.findings, plan.platform)) return 1;
  if (!arguments.given("properties")) {
    print_line(system, plan.variant.value_or(""));
    return 0;
  }
  const VariantProperties properties = variant_properties(plan);
  if (!properties.left_out.empty()) {
    system.print(
        Stream::errors,
        format("{} is left out, since the provider cannot tell it from devices that its code does not run on\n",
               {join(properties.left_out)}));
  }
  for (const string& line : properties.lines) print_line(system, line);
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
