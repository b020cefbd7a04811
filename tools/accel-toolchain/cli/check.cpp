// check and variant: the verdict and nothing else.
#include "cli/commands.h"
#include "cli/request.h"
#include "cli/survey.h"
#include "decide/trial.h"
#include "host/process.h"
#include "host/system.h"
#include "host/writing.h"
#include "output/verdict.h"

namespace accel {
namespace {

void try_compiling(const Request& request, Verdict& verdict) {
  if (verdict.build.toolkit == nullptr || verdict.findings.failed()) return;
  TrialCompile trial = verdict.vendor->trial(verdict.build);
  const host::ScratchFolder scratch;
  const string source = fill("{}/{}", {scratch.path, trial.file_name});
  host::write_file(source, trial.source);
  append(trial.command, {source, "-o", source + ".o"});
  const host::Outcome outcome = host::run(trial.command, {{"TMPDIR", scratch.path}}, host::Pace::job);
  if (outcome.ok()) return;
  explain_failed_compile(verdict, outcome.err + outcome.out, outcome.problem, verdict.findings);
  verdict.findings.allow(request.allowed_codes);
}

}  // namespace

bool report_findings(const Findings& findings) {
  host::print_error(findings_text(findings, Severity::warning, host::wants_colour(true)));
  return !findings.failed();
}

int run_check(const Arguments& arguments) {
  const Request request = make_request(arguments);
  const Facts facts = survey(request, Scope::build);
  Verdict verdict = decide(request, facts);
  if (arguments.given("compile")) try_compiling(request, verdict);
  host::print(arguments.given("json") ? verdict_json(facts, verdict).dump() + "\n"
                                      : verdict_text(facts, verdict, host::wants_colour(false)));
  return verdict.findings.failed() ? 1 : 0;
}

int run_variant(const Arguments& arguments) {
  const Request request = make_request(arguments);
  const Facts facts = survey(request, Scope::build);
  const Verdict verdict = decide(request, facts);
  if (!report_findings(verdict.findings)) return 1;
  host::print(verdict.variant() + "\n");
  return 0;
}

}  // namespace accel
