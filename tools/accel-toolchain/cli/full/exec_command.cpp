#include "base/errors.h"
#include "cli/full/exporting.h"
#include "cli/full/full_commands.h"
#include "packaging/missing_requirements.h"
#include "record/generated_folder.h"

namespace accel {
namespace {

constexpr const char* trial_hint =
    "accel-toolchain: the command failed. To learn whether the toolkit or the project is the cause, run "
    "accel-toolchain check --compile\n";

// So that no install replaces or removes them while the command runs.
void hold_store_entries(System& system, const Store& store, const Build& build) {
  Paths used = {build.toolkit.root, build.host_compiler ? build.host_compiler->path : ""};
  for (const Library& library : build.toolkit.libraries) used.push_back(library.file);
  for (const string& entry : store.entries) {
    bool is_used = false;
    for (const Path& path : used) is_used = is_used || is_within(path, store.folder_of(entry));
    if (is_used && !system.hold(store.marker_of(entry))) {
      throw Failure(format("{} has just been taken out of the store; run this again", {entry}));
    }
  }
}

int run_exec(System& system, const Arguments& arguments) {
  Machine machine{read_request(system, arguments)};
  const Plan plan = plan_build(system, arguments, machine);
  if (!print_problems(system, plan.findings, plan.platform)) return 1;
  if (plan.build) hold_store_entries(system, machine.snapshot.store, *plan.build);
  write_tree(system, machine.request, plan.settings);

  string if_failed = plan.build ? trial_hint : "";
  Probe probe(system);
  const Probed<Findings> missing =
      examine<Findings>([&] { return missing_build_requirements(probe, machine.snapshot, arguments.operands); });
  if (missing.is_known()) if_failed += findings_text(*missing, style_for(system, Stream::errors, plan.platform));
  return start_command(system, arguments.operands, changes_for_build(system, arguments, plan), if_failed);
}

}  // namespace

Subcommand exec_command() {
  return {"exec", run_exec, "Run a command with those exports", {}, Operands::command, "-- COMMAND..."};
}

}  // namespace accel
