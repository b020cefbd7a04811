#include "base/errors.h"
#include "cli/full/full_commands.h"
#include "probe/full/further.h"
#include "record/generated_folder.h"
#include "system/full/operations.h"
#include "watch/launcher.h"
#include "watch/leftovers.h"
#include "watch/outcome.h"

namespace accel {
namespace {

constexpr const char* trial_hint =
    "accel-toolchain: the command failed, and no compiler did. Pipe its output into accel-toolchain explain -, or try "
    "the toolkit with accel-toolchain check --compile\n";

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

Strings same_command_with_install(const Arguments& arguments, const Machine& machine, const System& system) {
  if (machine.request.installs) return {};
  const optional<Path> on_path = Probe(system).skipping_closed().find_program("accel-toolchain");
  const bool is_on_path = on_path && Probe(system).real_path(*on_path) == system.own_path();
  Strings words = {is_on_path ? "accel-toolchain" : system.own_path(), "exec", "--install"};
  for (const Option& option : common_options()) {
    if (!arguments.given(option.name)) continue;
    words.push_back(
        format(option.value != nullptr ? "--{}={}" : "--{}", {option.name, get(arguments.options, option.name)}));
  }
  words.emplace_back("--");
  append(words, arguments.operands);
  return words;
}

// An isolated build cannot see the installed torch. Whoever has set the frontends' own variables keeps their way.
bool replaces_isolation(const System& system, const Arguments& arguments, const Plan& plan, Project& project) {
  const StringMap& environment = system.environment();
  if (environment.count("PIP_NO_BUILD_ISOLATION") > 0 || environment.count("UV_NO_BUILD_ISOLATION") > 0) return false;
  return plan.torch.is_known() && !contains(join(arguments.operands), "--no-build-isolation") &&
         project.may_use("torch");
}

// Returns exec's own status.
int report_outcome(System& system, const Arguments& arguments, const Machine& machine, const Plan& plan,
                   const Session& session, int status) {
  const Strings again = same_command_with_install(arguments, machine, system);
  const Findings findings = judge_outcome(
      system, session, {machine, plan, true, again}, status == 0,
      [&](string_view output) { return explain_here(system, arguments, machine.request, scan_log(output), again); });
  system.print(Stream::errors, findings_text(findings, style_for(system, Stream::errors, plan.platform)));
  if (status != 0 && plan.build && findings.status() == "ok") system.print(Stream::errors, trial_hint);
  return status == 0 && findings.failed() ? 1 : status;
}

int run_exec(System& system, const Arguments& arguments) {
  const Strings& words = arguments.operands;
  Machine machine{read_request(system, arguments)};
  read_command(system, words, machine.request);
  Plan plan = plan_build(system, arguments, machine);
  Project project(system, machine.request, words);
  if (!plan.findings.failed()) plan.findings.add(find_leftovers(system, plan, project.files));
  if (!print_problems(system, plan.findings, plan.platform)) return 1;
  if (plan.build) hold_store_entries(system, machine.snapshot.store, *plan.build);
  write_tree(system, machine.request, plan.settings);

  const ScratchFolder scratch(system);
  const Session session =
      start_session(system, scratch.path, machine, plan, words, replaces_isolation(system, arguments, plan, project));
  put_launcher_in_front(system, machine, plan);
  export_session(system, session, plan.settings);
  print_unanswered(system);
  const auto at_end = [&](optional<int> status) {
    // 126 and 127 mean that nothing was built.
    const bool has_run = status && *status != 126 && *status != 127;
    const int own_status =
        has_run ? report_outcome(system, arguments, machine, plan, session, *status) : status.value_or(1);
    system.operations().remove_folder(scratch.path);
    return own_status;
  };
  const EnvironmentChanges changes = changes_for_build(system, arguments, plan);
  return could_not_start(system, words[0], system.operations().exec_watched(words, changes, at_end));
}

}  // namespace

Subcommand exec_command() {
  return {"exec", run_exec, "Run a command with those exports", {}, Operands::command, "-- COMMAND..."};
}

}  // namespace accel
