#include "base/errors.h"
#include "choose/choose.h"
#include "choose/fixes.h"
#include "cli/full/full_commands.h"
#include "cli/option_values.h"
#include "cli/request_reader.h"
#include "cli/steps.h"
#include "explain/signatures.h"
#include "output/full/for_programs.h"
#include "probe/store_probe.h"
#include "probe/torch_files.h"
#include "system/full/operations.h"
#include "verify/verify_probe.h"

namespace accel {
namespace {

Strings absent_modules(Probe& probe, const Snapshot& snapshot, const Strings& modules) {
  const Probed<Python> python = modules.empty() ? Absent{} : ask_python(probe, snapshot.interpreter, modules);
  Strings absent;
  for (const string& name : python.is_known() ? modules : Strings()) {
    if (python->package_folders.count(name) == 0) absent.push_back(name);
  }
  return absent;
}

// None of its code is run. A log from another machine may name what is not here.
Findings findings_of_loading(System& system, const Request& request, const string& target) {
  const Probed<Findings> found = examine<Findings>([&] { return verify(system, request, {target}).all_findings(); });
  Findings findings;
  if (!found.is_known()) return findings;
  for (const Finding& finding : found->all) {
    if (finding.code != Code::target_unreadable) findings.all.push_back(finding);
  }
  return findings;
}

Matches read_log(System& system, const Path& file) {
  LogScanner scanner;
  system.operations().read_named_file(file, [&](string_view block) {
    scanner.add(block);
    return true;
  });
  return scanner.finish();
}

int run_explain(System& system, const Arguments& arguments) {
  if (arguments.given("table")) {
    system.print(Stream::output, troubleshooting_page());
    return 0;
  }
  if (arguments.operands.size() != 1) throw UsageError("usage: accel-toolchain explain FILE, or - for standard input");
  const Path file = typed_path(system, arguments.operands[0]);
  if (file == "-" && get(arguments.options, "replay") == "-") {
    throw UsageError("the log and --replay cannot both be standard input");
  }

  Findings findings;
  Platform platform = system.platform();
  if (arguments.given("replay")) {
    Machine machine = replayed_machine(system, arguments);
    const Matches matches = read_log(system, file);
    machine.request.runtime = machine.request.runtime || questions_for(matches).is_about_running;
    findings = explain(matches, {machine, choose(machine)});
    fit_fixes_to_machine(machine, findings);
    platform = machine.snapshot.platform;
  } else {
    const Request request = read_request(system, arguments);
    findings = explain_here(system, arguments, request, read_log(system, file), {});
    platform = system.platform();
  }

  if (arguments.given("json")) {
    system.print_json(
        json_document().set("status", findings.status()).set("findings", findings_json(findings, platform)));
  } else {
    system.print(Stream::output, findings_text(findings, style_for(system, Stream::output, platform)));
  }
  return findings.failed() ? 1 : 0;
}

}  // namespace

Findings explain_here(System& system, const Arguments& arguments, const Request& request, const Matches& matches,
                      const optional<Strings>& under_exec, bool is_of_import) {
  const Questions questions = questions_for(matches);
  Machine machine{request};
  machine.request.installs = false;
  machine.request.runtime = questions.is_about_running;
  for (const string& name : questions.libraries) machine.request.libraries.push_back({name, {}, false});
  Plan plan = plan_build(system, arguments, machine);

  Circumstances circumstances = {machine, plan, under_exec.has_value(), under_exec.value_or(Strings()), is_of_import};
  Probe probe = Probe(system).skipping_unanswered();
  circumstances.lacks_ninja = !probe.find_program("ninja");
  circumstances.absent_modules = absent_modules(probe, machine.snapshot, questions.modules);
  if (questions.target) circumstances.loading = findings_of_loading(system, machine.request, *questions.target);

  Plan explained = plan;
  explained.findings = explain(matches, circumstances);
  if (!look_up_what_fixes_need(system, explained, system.own_path(), machine)) return explained.findings;
  Findings findings = explain(matches, circumstances);
  fit_fixes_to_machine(machine, findings);
  return findings;
}

Subcommand explain_command() {
  const Options options = {json_option, replay_option, {"table"}};
  return {"explain", run_explain,   "Name the cause in the output of a failed build or import",
          options,   Operands::any, "FILE|-"};
}

}  // namespace accel
