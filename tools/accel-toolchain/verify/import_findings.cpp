// What a real import says, beside what was predicted.
#include <algorithm>

#include "verify/binary_checks.h"
#include "verify/package_fixes.h"

namespace accel {
namespace {

// Packages often swallow the loader's error, and go on without their kernels.
bool is_hollow(const Inspection& inspection) {
  const ImportTrial& trial = *inspection.import;
  const NativeLibraries& libraries = inspection.libraries;
  if (trial.mapped.empty() || libraries.empty()) return false;
  bool has_failed_for_torch = false;
  bool loads_for_torch = false;
  for (const NativeLibrary& library : libraries) {
    if (library.torch_use != TorchUse::none) (library.loads ? loads_for_torch : has_failed_for_torch) = true;
  }
  const bool torch_is_there = std::any_of(trial.mapped.begin(), trial.mapped.end(),
                                          [](const Path& file) { return is_torch_library(base_name(file)); });
  return !trial.has_loaded_own || (torch_is_there && has_failed_for_torch && !loads_for_torch);
}

Fix fix_without_known_cause(const Inspection& inspection, const Snapshot& snapshot) {
  const string& cause = inspection.import->cause;
  if (contains(cause, "No module named") && !inspection.unmet_requirements.empty()) {
    return install_fix("Install what it requires", python_install(snapshot.installers, inspection.unmet_requirements));
  }
  Fix fix = advice("Give it what that names").or_else(rebuild_package(inspection.target));
  if (contains(cause, "Could not find module") || contains(cause, "DLL load failed")) {
    fix.preceded_by(
        "Python does not look for DLLs on PATH, so call accel_toolchain.activate() before the import if it "
        "is the toolkit's.");
  }
  return fix;
}

}  // namespace

bool Inspection::is_proven() const {
  // The import is of what is installed, and a wheel is not.
  if (!import || import->outcome == ImportOutcome::fails || target.kind == TargetKind::wheel) return false;
  return !is_hollow(*this);
}

Comparison compare_import(const Inspection& inspection, const Findings& causes, const Snapshot& snapshot) {
  const ImportTrial& trial = *inspection.import;
  const Finding* cause = causes.first_error();
  const bool has_failed = trial.outcome == ImportOutcome::fails || trial.outcome == ImportOutcome::is_shadowed;
  Comparison row = {"import", trial.module, has_failed ? "fails" : "imports"};
  const string failure = format("importing {} failed: {}", {trial.module, trial.cause});
  if (trial.outcome == ImportOutcome::fails) {
    row.findings.error(Code::import_failed, failure,
                       cause != nullptr ? cause->fix : fix_without_known_cause(inspection, snapshot));
  } else if (trial.outcome == ImportOutcome::is_shadowed) {
    row.findings.error(Code::import_failed, failure,
                       advice(format("The {} in this folder hides the installed one, which imports. Run Python from "
                                     "another folder, or install this one with pip install -e",
                                     {before(trial.module, ".")})));
  } else if (trial.outcome == ImportOutcome::needs_torch_first) {
    row.installed = "imports after torch";
    row.findings.warn(Code::import_failed, failure + ". It works once torch has loaded its libraries",
                      advice(format("Put import torch before import {}", {trial.module})));
  } else if (!inspection.is_proven() && inspection.target.kind != TargetKind::wheel) {
    row.installed = "loads no native code";
    if (cause != nullptr) {
      row.findings.error(Code::import_failed, trial.module + " imports, but its native code did not load", cause->fix);
    } else {
      row.findings.warn(Code::import_failed,
                        format("{} imports from {}, but loads none of the libraries of {}",
                               {trial.module, trial.file, inspection.target.name}),
                        advice("Import the module that uses them. If this is that one, see why it passes them over"));
    }
  }
  return row;
}

}  // namespace accel
