#include "watch/outcome.h"

#include <algorithm>

#include "base/quoting.h"
#include "explain/subjects.h"
#include "probe/probe.h"
#include "probe/torch_files.h"

namespace accel {
namespace {

string first_few(Strings names) {
  constexpr size_t most_named = 3;
  const size_t more = names.size() - std::min(names.size(), most_named);
  names.resize(names.size() - more);
  return more == 0 ? join(names) : format("{} and {} more", {join(names), std::to_string(more)});
}

struct Outcome {
  const System& system;
  const Session& session;
  const Circumstances& circumstances;
  const LogExplainer& explain_log;
  const std::vector<Json> steps = read_notes(system, session, Note::step);

  [[nodiscard]] Findings changes() const {
    Findings findings;
    for (const string& what : circumstances.machine.snapshot.set_aside) {
      findings.note(Code::set_aside, "passed over " + what);
    }
    Strings order;
    std::map<string, Strings> files;
    std::map<string, Strings> items;
    for (const Json& note : read_notes(system, session, Note::change)) {
      const string& what = note["what"].text;
      add_once(order, what);
      add_once(files[what], note["for"].text);
      add_once(items[what], note["item"].text);
    }
    for (const string& what : order) {
      const string rest = files[what].empty() ? join(items[what]) : "for " + first_few(files[what]);
      findings.note(Code::step_cured, format("{} {}", {what, rest}));
    }
    return findings;
  }

  // Those that the build did not get through in another way afterwards.
  [[nodiscard]] std::vector<Json> failed_steps() const {
    std::vector<Json> failed;
    for (const Json& step : steps) {
      const auto is_same = [&](const Json& earlier) {
        const Strings sources = texts_of(step["sources"]);
        return sources.empty() ? earlier["output"].text == step["output"].text
                               : texts_of(earlier["sources"]) == sources;
      };
      if (step.find("name") != nullptr) {
        failed.erase(std::remove_if(failed.begin(), failed.end(), is_same), failed.end());
      }
      if (step.find("failure") != nullptr) failed.push_back(step);
    }
    return failed;
  }

  [[nodiscard]] Finding cause_of(const Json& step) const {
    Finding cause = explain_log(step["failure"].text).all[0];
    if (const optional<string> problem = step["install_problem"].as_text()) cause.message += ". " + *problem;
    if (cause.fix.remedies.empty()) {
      cause.fix = advice("To learn whether the toolkit is at fault, run accel-toolchain check --compile");
    }
    return cause;
  }

  [[nodiscard]] optional<Finding> torch_was_used() const {
    for (const Json& step : steps) {
      if (!is_true(step["uses_unused_torch"])) continue;
      return Finding{
          Code::choice_overridden, Severity::error,
          format("the project's build files do not name torch, so the toolkit was chosen without it, but {} uses it",
                 {step["name"].text}),
          set_variable_fix("Say that torch is needed", "ACCEL_NEED", "torch")};
    }
    return {};
  }

  [[nodiscard]] optional<Finding> missing_requirements() const {
    Strings missing;
    string message;
    for (const Json& note : read_notes(system, session, Note::missing)) {
      add_once(missing, note["requirement"].text);
      message = format("{} lacks {}, which the build may need", {note["environment"].text, join(missing)});
      if (const optional<string> problem = note["install_problem"].as_text()) message += ". " + *problem;
    }
    if (missing.empty()) return {};
    return Finding{Code::build_requirement_missing, Severity::warning, message,
                   build_tools_fix(circumstances, missing)};
  }

  // A program's own exception is none of our business, so only a confirmed cause counts.
  [[nodiscard]] optional<Finding> cause_of_exception() const {
    const std::vector<Json> tracebacks = read_notes(system, session, Note::traceback);
    const size_t most_read = std::min(tracebacks.size(), size_t{3});
    for (size_t back = 1; back <= most_read; ++back) {
      const Finding cause = explain_log(tracebacks[tracebacks.size() - back]["text"].text).all[0];
      if (cause.code != Code::cause_unknown && cause.code != Code::source_error) return cause;
    }
    return {};
  }

  [[nodiscard]] optional<Finding> exception_of_build_script() const {
    const std::vector<Json> tracebacks = read_notes(system, session, Note::traceback);
    if (tracebacks.empty() || !is_true(tracebacks.back()["is_build"])) return {};
    return Finding{Code::source_error, Severity::error,
                   "the project's build script failed: " + excerpt(last_exception(tracebacks.back()["text"].text)),
                   advice("Give it what that names. If its README does not say how, tell the project's maintainers")};
  }

  [[nodiscard]] optional<Finding> cause_of_failure() const {
    const std::vector<Json> failed = failed_steps();
    const Json* first = nullptr;
    for (const Json& step : failed) {
      if (first == nullptr || (is_true((*first)["may_be_expected"]) && !is_true(step["may_be_expected"]))) {
        first = &step;
      }
    }
    if (first == nullptr) {
      const optional<Finding> cause = cause_of_exception();
      optional<Finding> missing = missing_requirements();
      if (missing && (!cause || cause->code == Code::build_requirement_missing)) return missing;
      return cause ? cause : exception_of_build_script();
    }
    Finding cause = cause_of(*first);
    if (cause.code == Code::cause_unknown) cause.code = Code::compile_failed;
    return Finding{cause.code, Severity::error, format("{} failed: {}", {(*first)["name"].text, cause.message}),
                   cause.fix};
  }

  [[nodiscard]] optional<Finding> kernel_left_out() const {
    for (const Json& step : failed_steps()) {
      if (is_true(step["may_be_expected"]) || (!is_true(step["uses_toolkit"]) && !is_true(step["uses_torch"]))) {
        continue;
      }
      Finding cause = cause_of(step);
      cause.fix.or_else(set_variable_fix("Do without those kernels", "ACCEL_ALLOW", code_name(Code::kernels_left_out)));
      return Finding{Code::kernels_left_out, Severity::error,
                     format("the command went on without {}, which failed: {}", {step["name"].text, cause.message}),
                     cause.fix};
    }
    return {};
  }

  [[nodiscard]] bool has_step(const char* kind, const Path& project) const {
    for (const Json& step : steps) {
      Paths places = texts_of(step["sources"]);
      places.push_back(step["folder"].text);
      for (const Path& place : places) {
        if (is_true(step[kind]) && (project.empty() || is_within(place, project))) return true;
      }
    }
    return false;
  }

  // pip builds first, and then installs what the project requires.
  [[nodiscard]] optional<Finding> torch_was_replaced() const {
    const Probed<Torch>& before = circumstances.plan.torch;
    if (!before.is_known() || !has_step("uses_torch", "")) return {};
    const optional<string> text = Probe(system).skipping_unanswered().read_text(before->folder + "/version.py");
    const Probed<Torch> now = parse_version_py(text.value_or(""));
    if (!now.is_known() || now->version.text == before->version.text) return {};
    Fix fix = advice("Run the command again, with --force-reinstall --no-deps --no-cache-dir for pip");
    return Finding{
        Code::torch_version_mismatch, Severity::error,
        format("the command built for torch {}, and replaced that with {}", {before->version.text, now->version.text}),
        fix};
  }

  // For any project if none is named.
  [[nodiscard]] optional<Finding> gpu_was_refused(const string& consequence, const Path& project) const {
    for (const Json& note : read_notes(system, session, Note::device)) {
      if (!circumstances.plan.build || (!project.empty() && note["folder"].text != project)) continue;
      return Finding{Code::project_needs_device, Severity::warning,
                     consequence + "; its build script asked torch for a GPU, and none is visible",
                     set_variable_fix("Say that there is one, and build again. pip needs --force-reinstall --no-deps "
                                      "--no-cache-dir for that",
                                      "ACCEL_ASSUME_GPU", "1")};
    }
    return {};
  }

  [[nodiscard]] optional<Finding> kernels_never_compiled() const {
    const Plan& plan = circumstances.plan;
    // Without the launcher, no step is seen.
    if (!plan.build || plan.settings.environment.count("CMAKE_CXX_COMPILER_LAUNCHER") == 0) return {};
    for (const Json& project : read_notes(system, session, Note::project)) {
      const Path& folder = project["folder"].text;
      if (has_step("compiles_kernel", folder)) continue;
      const string message =
          format("{} has kernels such as {}, and its build compiled none", {base_name(folder), project["kernel"].text});
      if (optional<Finding> refused = gpu_was_refused(message, folder)) return refused;
      if (has_step("uses_toolkit", folder)) continue;
      return Finding{
          Code::kernels_left_out, Severity::warning, message,
          advice("Unless it compiles them at first use, look in its README for the switch that builds them")};
    }
    return {};
  }
};

}  // namespace

Findings judge_outcome(const System& system, const Session& session, const Circumstances& circumstances,
                       bool has_succeeded, const LogExplainer& explain_log) {
  const Outcome outcome{system, session, circumstances, explain_log};
  Findings findings = outcome.changes();
  optional<Finding> fault = outcome.torch_was_used();
  if (!fault) fault = has_succeeded ? outcome.kernel_left_out() : outcome.cause_of_failure();
  if (!fault && has_succeeded) fault = outcome.torch_was_replaced();
  if (!fault && has_succeeded) fault = outcome.kernels_never_compiled();
  if (fault) findings.all.push_back(*fault);
  if (fault && fault->code == Code::source_error && outcome.failed_steps().empty()) {
    const optional<Finding> refused = outcome.gpu_was_refused("the project may have failed for want of a device", "");
    if (refused) findings.all.push_back(*refused);
  }
  findings.allow(circumstances.machine.request.allowed_codes);
  return findings;
}

}  // namespace accel
