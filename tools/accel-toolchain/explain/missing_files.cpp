// A header or a library that a step did not find.
#include "choose/choose.h"
#include "choose/fixes.h"
#include "explain/confirmation.h"
#include "explain/subjects.h"
#include "vendors/needs.h"

namespace accel {
namespace {

optional<Diagnosis> confirm_python_headers(const Snapshot& snapshot) {
  Findings findings;
  check_python_headers(snapshot, findings);
  if (findings.all.empty()) return {};
  return Diagnosis{findings.all[0]};
}

optional<Diagnosis> confirm_no_toolkit(const string& needed, const Part& part, const Circumstances& circumstances) {
  const Codes codes = {Code::no_toolkit, Code::torch_cpu_only, Code::torch_backend_mismatch};
  if (optional<Diagnosis> known = known_finding(codes, circumstances)) return known;
  if (!circumstances.plan.backend) return {};
  return Diagnosis{{Code::no_toolkit, Severity::error,
                    format("{} is part of {}, and the backend here is {}",
                           {needed, part.vendor->title, circumstances.plan.backend->name}),
                    toolkit_fix(circumstances.machine, *part.vendor)}};
}

optional<Diagnosis> confirm_part(const string& needed, const Part& part, const Circumstances& circumstances) {
  const Machine& machine = circumstances.machine;
  const Toolkit& toolkit = circumstances.plan.build->toolkit;
  const string title = toolkit_title(circumstances.plan);
  const Library* library = toolkit.library(part.library);
  if (!part.library.empty() && library == nullptr) {
    // A saved machine knows only of those that were asked about.
    if (!has(libraries_to_look_for(*part.vendor, machine.request, machine.snapshot), part.library)) return {};
    return Diagnosis{{Code::library_missing, Severity::error,
                      format("the build needs {}, and {} lacks {}", {needed, title, part.library}),
                      libraries_fix(machine, *part.vendor, toolkit, {part.library})}};
  }
  if (library == nullptr) {
    if (optional<Diagnosis> known = known_finding({Code::toolkit_incomplete}, circumstances)) return known;
  }

  const Fix fix = circumstances.had_our_settings ? advice("Add its folder to the project's flags") : exec_fix();
  string message = format("the build did not find {}, which is part of {}", {needed, title});
  if (library != nullptr && starts_with(needed, "-l") && contains(library->file, ".so.")) {
    message = format("the linker needs the link lib{}.so, and there is only {}", {needed.substr(2), library->file});
  } else if (library != nullptr) {
    message = format("the build did not find {}, although {} is in {}",
                     {needed, part.library, library->prefix.value_or(toolkit.root)});
  }
  return Diagnosis{{Code::choice_unused, Severity::error, message, fix}};
}

}  // namespace

optional<Diagnosis> confirm_missing_file(const Match& match, const Circumstances& circumstances) {
  const Plan& plan = circumstances.plan;
  const bool is_header = match.signature->check == Check::header;
  const string name = is_header ? missing_header(match.line) : missing_library(match.line);
  if (name == "Python.h") return confirm_python_headers(circumstances.machine.snapshot);
  const Part part = is_header ? part_with_header(name, vendor_for(plan.backend)) : part_with_library(name);
  if (part.vendor == nullptr) return {};

  const string needed = is_header ? name : "-l" + name;
  if (!plan.build || plan.backend != part.vendor->backend) return confirm_no_toolkit(needed, part, circumstances);
  optional<Diagnosis> diagnosis = confirm_part(needed, part, circumstances);
  if (diagnosis) diagnosis->cure = is_header ? Cure{Cure::Kind::header, name} : Cure{Cure::Kind::library, part.library};
  return diagnosis;
}

}  // namespace accel
