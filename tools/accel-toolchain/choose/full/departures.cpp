// What a project has chosen for itself by the end of its configure, and whether that can work.
#include "choose/assessment.h"
#include "choose/full/further_checks.h"
#include "extras/extras.h"
#include "vendors/needs.h"

namespace accel {
namespace {

using Kind = Departure::Kind;

void check_choice_holds(const Machine& machine, const Plan& plan, const Departure& departure, Findings& findings) {
  const auto& [kind, subject, value, chosen, has_record] = departure;
  const Fix name_python = advice("Name the project's Python with -DACCEL_PYTHON, and configure a new build folder");
  const string& other_torch = get(machine.snapshot.projects_torches, value);
  const string processor = machine.request.foreign_processor(plan.platform).value_or(plan.platform.processor);
  if (kind == Kind::pin || kind == Kind::compiler) {
    const char* outcome = kind == Kind::pin ? "ended up as" : "is built by";
    const string variable = kind == Kind::pin ? subject : "its compiler";
    findings.error(Code::choice_overridden,
                   format("AccelToolchain chose {}, but {} {} {}", {chosen, subject, outcome, value}),
                   advice(format("Set {} before find_package(AccelToolchain) or not at all; a toolchain file is read "
                                 "by project(). Then configure a new build folder",
                                 {variable})));
  } else if (kind == Kind::processor && known_processor(value) &&
             known_processor(value) != known_processor(processor)) {
    findings.error(Code::choice_overridden,
                   format("the toolkit was chosen for {}, but the build is for {}", {processor, value}),
                   advice(format("Pass -DCMAKE_SYSTEM_PROCESSOR={}, or call find_package(AccelToolchain) after "
                                 "project(). Then configure a new build folder",
                                 {value})));
  } else if (kind == Kind::later_call) {
    findings.warn(Code::choice_overridden,
                  format("a later call chose {}, and the first one {}. <accel/version.h> and the AccelToolchain:: "
                         "targets stay those of the first",
                         {value, chosen}),
                  advice("Give every call the same request, or call find_package(AccelToolchain) once"));
  } else if (kind == Kind::torch_folder) {
    findings.warn(
        Code::choice_overridden,
        format("the toolkit was chosen for the torch in {}, but {} is {}", {plan.torch->folder, subject, value}),
        name_python);
  } else if (kind == Kind::python && !other_torch.empty() && other_torch != plan.torch->folder) {
    findings.warn(Code::choice_overridden,
                  format("the build is for the torch in {}, but {} has the one in {}",
                         {plan.torch->folder, subject, other_torch}),
                  name_python);
  } else if (kind == Kind::file) {
    findings.warn(
        Code::foreign_toolkit_file,
        format("CMake took {} from the toolkit in {}, which was passed over: it is {}", {subject, chosen, value}),
        advice("Set it with -D to a file for the chosen toolkit, or turn off the feature that uses it"));
  }
}

// An injected project's compilers start through the launcher.
bool is_cured_later(const Machine& machine) {
  return machine.request.is_injected() && !machine.snapshot.platform.uses_msvc;
}

bool are_all_dropped_or_built(const Vendor& vendor, const Toolkit& toolkit, const string& list) {
  for (const Architecture& architecture : vendor.architectures.parse_all(list_items(list)).all) {
    const bool is_built = vendor.architectures.is_among(architecture, toolkit.architectures());
    if (!is_built && !is_dropped(vendor, toolkit, architecture)) return false;
  }
  return true;
}

void check_standard(const Machine& machine, const Demand& demand, const Departure& departure, Findings& findings) {
  const optional<Integer> standard = leading_number(after(departure.value, "++"));
  if (!standard || !demand.cxx_standard || (standard >= demand.cxx_standard && standard != 98)) return;
  const string wanted = std::to_string(*demand.cxx_standard);
  findings.add(is_cured_later(machine) ? Severity::note : Severity::warning, Code::standard_too_old,
               format("{} compiles {} as C++{}, but {}'s headers need C++{}",
                      {departure.subject, departure.chosen, std::to_string(*standard), demand.framework, wanted}),
               advice(format("Raise the project's CMAKE_{}_STANDARD or -std flag to {}", {departure.chosen, wanted})));
}

void check_own_architectures(Machine machine, Plan& plan, const Departure& departure, Findings& findings) {
  const string& target = departure.subject;
  const Vendor& vendor = *vendor_for(plan.backend);
  machine.request.architectures = Setting{"the architectures of " + target, departure.value};
  machine.request.supported_architectures.reset();
  Findings own;
  choose_architectures(machine, vendor, plan.build->toolkit, own);
  for (const Finding& finding : own.all) {
    // We would build a renamed architecture under its other name, and the project's list does not.
    if (!has({Code::arch_unsupported, Code::arch_rerouted}, finding.code)) continue;
    if (means_native(departure.value)) {
      const string list = join(vendor.architectures.spellings(plan.build->architectures), ";");
      plan.target_architectures[target] = list;
      findings.note(Code::arch_default,
                    format("no device is visible, so {} is built for {} in place of native", {target, list}));
    } else if (is_cured_later(machine) && are_all_dropped_or_built(vendor, plan.build->toolkit, departure.value)) {
      findings.note(Code::arch_unsupported, finding.message + "; the build will leave that out");
    } else {
      findings.error(Code::arch_unsupported, finding.message,
                     advice("Change the project's list, or use a toolkit that builds it"));
    }
    return;
  }
  if (departure.chosen.empty()) return;
  // Where no record says otherwise, the project may have meant it.
  findings.add(departure.has_record ? Severity::error : Severity::warning, Code::choice_overridden,
               format("AccelToolchain chose {}, but {} is built for {}", {departure.chosen, target, departure.value}),
               advice("Call find_package(AccelToolchain) before the target is made and after its architectures are "
                      "set, or use accel_kernel_sources"));
}

void check_own_host_compiler(const Machine& machine, const Plan& plan, const Departure& departure, Findings& findings) {
  const Vendor& vendor = *vendor_for(plan.backend);
  for (const HostCompiler& compiler : machine.snapshot.projects_compilers) {
    if (compiler.path != vendor.host_compiler_in(departure.value) ||
        host_compiler_fits(compiler, plan.build->toolkit)) {
      continue;
    }
    findings.warn(Code::host_compiler_unsupported,
                  format("{} names its own host compiler, and {}",
                         {departure.subject, why_unfit(compiler, vendor, plan.build->toolkit)}),
                  advice("Take that flag out"));
  }
}

}  // namespace

Findings check_departures(const Machine& machine, Plan& plan) {
  Findings findings;
  for (const Departure& departure : machine.request.departures) {
    check_choice_holds(machine, plan, departure, findings);
    if (departure.kind == Kind::standard) check_standard(machine, *plan.demand, departure, findings);
    if (!plan.build) continue;
    if (departure.kind == Kind::architectures) check_own_architectures(machine, plan, departure, findings);
    if (departure.kind == Kind::flags) check_own_host_compiler(machine, plan, departure, findings);
  }
  return findings;
}

}  // namespace accel
