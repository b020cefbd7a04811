#include "choose/full/further_checks.h"

#include "base/quoting.h"

namespace accel {
namespace {

optional<string> first_compiler_error(string_view output) {
  for (const string& line : lines(output)) {
    if (contains(line, "error:") || contains(line, " error ") || contains(line, "fatal")) return excerpt(line);
  }
  return {};
}

Diagnosis diagnose_trial(const Vendor& vendor, const Toolkit& toolkit, string_view output, string_view first_error) {
  const optional<Diagnosis> own = vendor.diagnose != nullptr ? vendor.diagnose(toolkit, output) : std::nullopt;
  if (own) return *own;
  if (contains(first_error, "include/c++/") || contains(first_error, "_Float")) {
    return {format("the host compiler or its C++ library is too new for {} {}", {vendor.title, toolkit.version.text}),
            advice("Name an older compiler with ACCEL_HOST_COMPILER")};
  }
  if (contains(first_error, "No such file") || contains(first_error, "file not found")) {
    return {"a header or program is missing", advice("Install the package that has it")};
  }
  return {"its first error is", advice("Correct that; compiler flags in the environment apply to the trial too")};
}

}  // namespace

Findings explain_trial(const Vendor& vendor, const Build& build, const TrialResult& trial) {
  Findings findings;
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
  const optional<string> first_error = first_compiler_error(trial.output);
  const Diagnosis diagnosis = diagnose_trial(vendor, build.toolkit, trial.output, first_error.value_or(""));
  const string reason = first_error ? format("{}: {}", {diagnosis.cause, *first_error}) : "it " + *trial.problem;
  findings.error(Code::compile_failed,
                 format("{} cannot compile a small kernel; {}", {build.toolkit.language_compiler().path, reason}),
                 diagnosis.fix);
  return findings;
}

}  // namespace accel
