#include "cli/full/full_commands.h"
#include "output/exports.h"
#include "packaging/missing_requirements.h"
#include "record/generated_folder.h"

namespace accel {
namespace {

constexpr const char* trial_hint =
    "accel-toolchain: the command failed. To learn whether the toolkit or the project is the cause, run "
    "accel-toolchain check --compile\n";

int run_exec(System& system, const Arguments& arguments) {
  Machine machine{read_request(system, arguments)};
  const Plan plan = plan_build(system, arguments, machine);
  if (!print_problems(system, plan.findings, plan.platform)) return 1;
  write_tree(system, machine.request, plan.settings);

  string if_failed = plan.build ? trial_hint : "";
  Probe probe(system);
  const Probed<Findings> missing =
      examine<Findings>([&] { return missing_build_requirements(probe, machine.snapshot, arguments.operands); });
  if (missing.is_known()) if_failed += findings_text(*missing, style_for(system, Stream::errors, plan.platform));
  return start_command(system, arguments.operands, exported_variables(plan), if_failed);
}

}  // namespace

Subcommand exec_command() {
  return {"exec", run_exec, "Run a command with those exports", {}, Operands::command, "-- COMMAND..."};
}

}  // namespace accel
