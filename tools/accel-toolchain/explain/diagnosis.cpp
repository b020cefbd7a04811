#include "explain/diagnosis.h"

#include "base/quoting.h"
#include "explain/confirmation.h"
#include "explain/signatures.h"
#include "explain/subjects.h"

namespace accel {
namespace {

// A compiler's error comes before those of the tools around it. Of Python's exceptions, the first is the cause.
const Match* first_error_in(const Matches& matches) {
  const Match* first = nullptr;
  for (const Match& match : matches) {
    if (match.signature != &any_error()) continue;
    if (!file_of_error(match.line).empty()) return &match;
    if (first == nullptr) first = &match;
  }
  return first;
}

bool is_projects_file(const Path& file, const Plan& plan) {
  if (file.empty() || (plan.build && !plan.build->toolkit.shares_root() && is_within(file, plan.build->toolkit.root))) {
    return false;
  }
  for (const char* folder : {"/usr/include/", "/usr/lib/", "/usr/local/", "/torch/include/", "/targets/",
                             "/include/c++/", "/accel-toolchain/", "-packages/", "Program Files"}) {
    if (contains(file, folder)) return false;
  }
  return true;
}

// Of those that were not confirmed. These checks know their files and modules by name, and have turned the match down.
const Match* first_lookalike(const Matches& matches) {
  for (const Match& match : matches) {
    const Check check = match.signature->check;
    if (check != Check::context && check != Check::header && check != Check::library && check != Check::module) {
      return &match;
    }
  }
  return nullptr;
}

Finding without_known_cause(const Matches& matches, const Plan& plan) {
  const Match* first = first_error_in(matches);
  const Match* lookalike = first_lookalike(matches);
  const string header = first != nullptr ? missing_header(first->line) : "";
  const bool is_toolkits = part_with_header(header, nullptr).vendor != nullptr || header == "Python.h";
  if (lookalike == nullptr && first != nullptr && !is_toolkits && is_projects_file(file_of_error(first->line), plan)) {
    const char* remedy =
        header.empty()
            ? "Correct that line, or tell the project's maintainers"
            : "That header is no toolkit's. Fetch the project's submodules, or what its README says it needs";
    return {Code::source_error, Severity::error, "the error is in the project's source: " + excerpt(first->line),
            advice(remedy)};
  }

  string message = "no error was found in this output";
  if (first != nullptr) message = "the cause is not known. The first error is: " + excerpt(first->line);
  if (lookalike != nullptr) {
    message = format("this often means that {}, but the machine does not bear that out: {}",
                     {lookalike->signature->cause, excerpt(lookalike->line)});
  }
  return {Code::cause_unknown, Severity::note, message, {}};
}

}  // namespace

Diagnoses diagnose(const Matches& matches, const Circumstances& circumstances) {
  Diagnoses diagnoses;
  Findings known;
  for (const Match& match : matches) {
    optional<Diagnosis> diagnosis = confirm(match, matches, circumstances);
    if (!diagnosis) continue;
    diagnosis->finding.severity = Severity::error;
    known.add(Findings{{diagnosis->finding}});
    if (known.all.size() > diagnoses.size()) diagnoses.push_back(*diagnosis);
  }
  return diagnoses;
}

Findings explain(const Matches& matches, const Circumstances& circumstances) {
  Findings findings;
  for (const Diagnosis& diagnosis : diagnose(matches, circumstances)) findings.all.push_back(diagnosis.finding);
  if (findings.all.empty()) findings.all.push_back(without_known_cause(matches, circumstances.plan));
  return findings;
}

Findings explain_trial(const Machine& machine, const Plan& plan) {
  const TrialResult& trial = *machine.snapshot.trial;
  Findings findings;
  if (!trial.foreign_files.empty()) {
    findings.error(Code::foreign_toolkit_file,
                   format("a small kernel took {}, which is no part of {}",
                          {excerpt(join(trial.foreign_files)), toolkit_title(plan)}),
                   advice("Take that folder out of the compiler's flags and search paths, or complete the toolkit"));
  }
  if (!trial.problem) return findings;
  if (trial.failed_to_load) {
    const Strings traceback = lines(trim(trial.output));
    const string cause = traceback.empty() ? "it " + *trial.problem : excerpt(traceback.back());
    const char* remedy = contains(trial.output, "GLIBCXX")
                             ? "Update this Python's libstdc++, or name an older compiler with ACCEL_HOST_COMPILER"
                             : "Install what is missing, or repair this Python's environment";
    findings.error(Code::import_failed, "a small kernel compiles, but Python cannot load it: " + cause, advice(remedy));
    return findings;
  }

  const Matches matches = scan_log(trial.output);
  const Diagnoses diagnoses = diagnose(matches, {machine, plan, true});
  const Match* first = first_error_in(matches);
  string reason = first != nullptr ? "its first error is: " + excerpt(first->line) : "it " + *trial.problem;
  Fix fix = advice("Correct that; compiler flags in the environment apply to the trial too");
  if (!diagnoses.empty()) {
    reason = diagnoses[0].finding.message;
    fix = diagnoses[0].finding.fix;
  } else if (const Match* known = first_lookalike(matches)) {
    // The trial has no mistake of its own, so its failure confirms the words.
    reason = format("{}: {}", {known->signature->cause, excerpt(known->line)});
    if (!known->signature->advice.empty()) fix = advice(string(known->signature->advice));
  }
  findings.error(Code::compile_failed,
                 format("{} cannot compile a small kernel; {}", {plan.build->toolkit.language_compiler().path, reason}),
                 fix);
  return findings;
}

}  // namespace accel
