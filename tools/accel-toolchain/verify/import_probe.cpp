// Trying an import in a child process. It is the one place where a target's code runs.
#include "verify/verify_probe.h"

#include <algorithm>
#include "explain/subjects.h"
#include "python_programs.h"

namespace accel {

ImportTrial try_import(const System& system, const Snapshot& snapshot, const Target& target, const string& module) {
  ImportTrial trial{module};
  const auto attempt = [&](const char* manner) {
    const Strings words = {snapshot.interpreter.value_or("python3"), "-B", "-c", import_module_py, module, manner};
    const ProcessResult result = Probe(system).run({words, {}, Timeout::job});
    Strings files = fields(after(result.out, string_view("\0accel-imported\0", 16)), '\0');
    if (result.ok() && files.size() > 1) {
      trial.file = files[0];
      trial.mapped = {files.begin() + 1, files.end() - 1};
      return true;
    }
    if (!trial.cause.empty()) return false;
    const string exception = last_exception(result.err);
    trial.cause = "Python " + value_or(result.problem, "was ended by the module");
    if (result.status == 1 && !exception.empty()) trial.cause = excerpt(exception);
    trial.output = result.err;
    return false;
  };

  const string top = before(module, ".");
  const auto has_mapped_own = [&] {
    const Paths& files = target.package.libraries;
    return std::any_of(files.begin(), files.end(),
                       [&](const Path& file) { return has(trial.mapped, Probe(system).real_path(file)); });
  };
  const bool can_follow_torch = snapshot.torch.is_known() && top != "torch";
  if (attempt("plain")) {
    trial.outcome = ImportOutcome::works;
    // It may have swallowed the loader's error.
    ImportTrial plain = trial;
    const bool is_hollow = !trial.mapped.empty() && !target.package.libraries.empty() && !has_mapped_own();
    if (!is_hollow || !can_follow_torch || !attempt("after-torch") || !has_mapped_own()) return plain;
    trial.cause = "it goes on without its native code";
    trial.outcome = ImportOutcome::needs_torch_first;
  } else if (Probe(system).find_path(system.absolute_path("."), {top, top + ".py"}) && attempt("elsewhere")) {
    trial.outcome = ImportOutcome::is_shadowed;
  } else if (can_follow_torch && attempt("after-torch")) {
    trial.outcome = ImportOutcome::needs_torch_first;
  }
  return trial;
}

}  // namespace accel
