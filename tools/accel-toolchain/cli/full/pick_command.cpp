#include "base/errors.h"
#include "base/quoting.h"
#include "choose/full/torch_choice.h"
#include "cli/full/full_commands.h"
#include "cli/option_values.h"
#include "output/full/for_programs.h"
#include "output/full/pick_text.h"
#include "probe/full/further.h"
#include "probe/machine.h"
#include "probe/store_probe.h"
#include "system/full/operations.h"
#include "verify/torch_users.h"

namespace accel {
namespace {

Machine probed_machine(System& system, const Arguments& arguments) {
  Machine machine = {read_request(system, arguments)};
  // Whichever framework a build would follow, this is about torch.
  machine.request.framework = "torch";
  machine.snapshot = probe_python_and_torch(Probe(system), machine.request, true);
  machine.snapshot.python = machine.snapshot.python.is_unknown() ? Absent{} : machine.snapshot.python;
  probe_surroundings(system, machine, true);
  Plan plan;
  plan.torch = Absent{};
  plan.findings.error(Code::torch_missing, "", replacement_fix({}));
  look_up_what_fixes_need(system, plan, system.own_path(), machine);
  return machine;
}

void note_age_of_table(System& system, const Snapshot& snapshot, Findings& findings) {
  const TorchTable& table = extras().torches;
  const Version newest = *table.builds(Absent{})[0].version;
  const bool has_later = snapshot.torch.is_known() && newest.is_before(snapshot.torch->version.numbers());
  if (!has_later && system.operations().seconds_since_epoch() < table.trusted_until) return;
  findings.note(Code::table_outdated,
                format("the table of builds is of {} and ends at torch {}, so there may be later ones",
                       {table.date, newest.text}),
                advice("Update this program from its repository"));
}

void run_installer(System& system, const Install& install) {
  for (const Strings& words : install_commands(install)) {
    if (install.is_systems() && !system.platform().user_is_root) {
      throw Failure("the first steps need root; run them yourself, and then this again");
    }
    Probe probe = Probe(system).skipping_unanswered();
    Strings command = words;
    command[0] = probe.named_program(words[0]);
    const ProcessResult result = probe.run({command, install.variables, Timeout::download});
    if (!result.ok()) throw Failure(format("{} {}", {words[0], result.problem}));
  }
}

// The installer's word is not enough: another torch may come first on Python's path, or a solver take another build.
void confirm_installed(System& system, Machine machine, const Install& install) {
  if (install.installer == Installer::pip && install.environment) {
    machine.request.python = {"--python", *install.environment};
  }
  machine.request.torch.reset();
  machine.snapshot.torch = probe_python_and_torch(Probe(system), machine.request, true).torch;
  if (!pick_torch(machine).choice.keeps_installed || !machine.snapshot.torch.is_known()) {
    throw Failure("the installer has succeeded, but Python does not find a torch that runs here; see check --runtime");
  }
  system.print(Stream::errors, format("Installed torch {} in {}\n", {one_line(machine.snapshot.torch->version.text),
                                                                     one_line(machine.snapshot.torch->folder)}));
}

int run_pick(System& system, const Arguments& arguments) {
  if (arguments.given("from")) return hand_to_package(system, arguments);
  if (lower(arguments.operands[0]) != "torch" || arguments.operands.size() > 1) {
    throw UsageError("usage: accel-toolchain pick torch, or pick NAME --from PLACE...");
  }
  if (arguments.given("list")) {
    // Of a request, only the project's range of toolkits bears on it.
    Request request;
    request.supported_toolkits = option_value(system, arguments, "supported-toolkits");
    system.print_json(torch_table_json(extras().torches, request, system.platform()));
    return 0;
  }
  const bool is_live = !arguments.given("replay");
  const Machine machine = is_live ? probed_machine(system, arguments) : replayed_machine(system, arguments);
  const Platform& platform = machine.snapshot.platform;
  TorchPick pick = pick_torch(machine);
  note_age_of_table(system, machine.snapshot, pick.findings);
  pick.findings.add(passed_over(system.take_unanswered()));
  if (is_live && pick.choice.build) pick.to_rebuild = packages_to_rebuild(system, machine.snapshot, *pick.choice.build);

  if (arguments.given("json")) {
    system.print_json(torch_pick_json(pick, platform));
  } else {
    system.print(Stream::errors, torch_pick_text(pick, machine.snapshot, style_for(system, Stream::errors, platform)));
    for (const string& line : command_lines(pick, platform)) print_line(system, line);
  }
  if (pick.findings.failed()) return 1;
  if (!arguments.given("run") || !pick.choice.build) return 0;
  const Remedy& remedy = pick.fix.remedies[0];
  for (const Install& install : remedy.earlier_installs) run_installer(system, install);
  run_installer(system, *remedy.install);
  confirm_installed(system, machine, *remedy.install);
  return 0;
}

}  // namespace

Subcommand pick_command() {
  const Options options = {
      json_option,
      {"from", "PLACE", "A folder, a page of links or an index; may be repeated", Option::adds_paths},
      {"run", nullptr, "Also runs the command, after verifying a wheel"},
      {"list", nullptr, "Prints the table of published torch builds, as JSON"},
      replay_option};
  const char* summary = "Print the command that installs the newest torch that runs here, or the wheel that fits torch";
  return {"pick", run_pick, summary, options, Operands::several, "torch | NAME --from PLACE..."};
}

}  // namespace accel
