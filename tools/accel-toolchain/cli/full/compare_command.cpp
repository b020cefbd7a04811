#include "cli/full/full_commands.h"
#include "report/machine_groups.h"

namespace accel {
namespace {

int run_compare(System& system, const Arguments& arguments) {
  Paths paths;
  for (const string& operand : arguments.operands) paths.push_back(typed_path(system, operand));
  const MachineComparison comparison = compare_files(system, paths);
  if (arguments.given("json")) {
    system.print_json(comparison_json(comparison));
  } else {
    system.print(Stream::output, comparison_text(comparison, style_for(system, Stream::output, system.platform())));
  }
  return comparison.can_run_one_build() ? 0 : 1;
}

}  // namespace

Subcommand compare_command() {
  return {"compare",     run_compare,       "Group saved machines, and name the odd ones",
          {json_option}, Operands::several, "FILE..."};
}

}  // namespace accel
