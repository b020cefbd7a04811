// Trying an import in a child process. It is the one place where a target's code runs.
#include "verify/verify_probe.h"

#include "base/quoting.h"
#include "explain/subjects.h"
#include "probe/probe.h"
#include "python_programs.h"
#include "verify/native_code.h"
#include "verify/package_fixes.h"

namespace accel {
namespace {

// Of an installed package, the largest last.
Paths libraries_to_expect(const Inspection& inspection, const Snapshot& snapshot) {
  if (inspection.target.kind != TargetKind::installed) return {};

  Paths files;
  size_t largest = 0;
  for (const NativeLibrary& library : assign_roles(inspection.libraries, snapshot.torch).required) {
    files.insert(library.bytes >= largest ? files.end() : files.begin(), library.path);
    largest = std::max(largest, library.bytes);
  }
  return files;
}

}  // namespace

Comparison try_import(const System& system, const Machine& machine, const Inspection& inspection,
                      const string& module) {
  const Target& target = inspection.target;
  const bool uses_torch = target.record.empty() || !get(target.record, "torch").empty();
  Strings words = {
      machine.snapshot.interpreter.value_or("python3"), "-B", "-c", import_module_py, module, uses_torch ? "yes" : ""};
  append(words, libraries_to_expect(inspection, machine.snapshot));
  const ProcessResult result = Probe(system).run({words, {}, Timeout::job});
  const bool is_hollow = contains(result.out, "\naccel-nothing-loaded");
  Comparison row = {"import", module, is_hollow ? "loads no native code" : "imports"};
  if (result.ok()) {
    if (is_hollow) {
      row.findings.warn(Code::import_failed,
                        format("{} imports, but loads none of the libraries of {}, although they can be loaded",
                               {module, target.name}),
                        advice("Import the module that uses them. If this is that one, see why it passes them over"));
    }
    return row;
  }
  const string exception = last_exception(result.err);
  const string cause = result.status == 1 && !exception.empty() ? excerpt(exception) : "Python " + result.problem;
  Fix fix = contains(exception, "undefined symbol")
                ? match_torch(target, machine.snapshot)
                : advice("Install what is missing").or_else(rebuild_package(target));
  if (contains(exception, "Could not find module") || contains(exception, "DLL load failed")) {
    fix.preceded_by(
        "Python does not look for DLLs on PATH, so call accel_toolchain.activate() before the import if it "
        "is the toolkit's.");
  }
  if (!is_hollow) row.installed = "fails";
  row.findings.error(Code::import_failed,
                     format(is_hollow ? "{} imports, but its native code did not load: {}" : "importing {} failed: {}",
                            {module, cause}),
                     fix);
  return row;
}

}  // namespace accel
