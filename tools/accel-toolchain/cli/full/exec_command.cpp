#include "base/errors.h"
#include "cli/full/full_commands.h"
#include "packaging/packaging.h"
#include "probe/full/further.h"
#include "record/generated_folder.h"
#include "system/full/operations.h"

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
    if (is_used && !system.operations().hold(store.marker_of(entry))) {
      throw Failure(format("{} has just been taken out of the store; run this again", {entry}));
    }
  }
}

void read_command(const System& system, const Strings& words, Request& request) {
  request.command = words[0];
  Probe probe(system);
  request.commands_python = interpreter_of_command(probe, words[0]);
  bool names_pip = false;
  bool names_folder = false;
  for (const string& word : words) {
    names_pip = names_pip || has(split("pip pip3"), system.platform().program_name(word));
    names_folder = names_folder || Probe(system).skipping_closed().is_folder(before(word, "["));
  }
  request.command_fetches_source = names_pip && !names_folder;
}

int run_exec(System& system, const Arguments& arguments) {
  Machine machine{read_request(system, arguments)};
  read_command(system, arguments.operands, machine.request);
  const Plan plan = plan_build(system, arguments, machine);
  if (!print_problems(system, plan.findings, plan.platform)) return 1;
  if (plan.build) hold_store_entries(system, machine.snapshot.store, *plan.build);
  write_tree(system, machine.request, plan.settings);

  string if_failed = plan.build ? trial_hint : "";
  Probe probe(system);
  const Probed<Findings> missing =
      examine<Findings>([&] { return missing_build_requirements(probe, machine.snapshot, arguments.operands); });
  if (missing.is_known()) if_failed += findings_text(*missing, style_for(system, Stream::errors, plan.platform));
  const Strings& words = arguments.operands;
  const EnvironmentChanges changes = changes_for_build(system, arguments, plan);
  if (if_failed.empty()) return start_command(system, words, changes);
  print_unanswered(system);
  return could_not_start(system, words[0], system.operations().exec_watched(words, changes, if_failed));
}

}  // namespace

Subcommand exec_command() {
  return {"exec", run_exec, "Run a command with those exports", {}, Operands::command, "-- COMMAND..."};
}

}  // namespace accel
