// From what became of each library to the package's answer.
#include <algorithm>

#include "choose/full/further_checks.h"
#include "verify/binary_checks.h"
#include "verify/package_fixes.h"

namespace accel {
namespace {

string count_of_libraries(size_t count) {
  return format("{} {}", {std::to_string(count), count == 1 ? "library" : "libraries"});
}

string names_of(const NativeLibraries& libraries) {
  Strings names;
  for (const NativeLibrary& library : libraries) names.push_back(base_name(library.path));
  return excerpt(join(names));
}

string import_offer(const Inspection& inspection) {
  const Target& target = inspection.target;
  return format("{} the real import, with accel-toolchain verify {} --import {}",
                {target.kind == TargetKind::wheel ? "Install it and try" : "Try",
                 target.kind == TargetKind::file ? target.name : target.package.name, inspection.module});
}

// One cause often stops them all, so each is told once, for the largest library that it stops.
Findings explain_failures(const Target& target, NativeLibraries failed, const Machine& machine,
                          optional<LoadFailure>& lacking) {
  std::stable_sort(failed.begin(), failed.end(),
                   [](const NativeLibrary& one, const NativeLibrary& other) { return one.bytes > other.bytes; });
  const bool torch_is_broken = machine.snapshot.health && machine.snapshot.health->torch_failure;
  Findings findings;
  Codes told;
  for (const NativeLibrary& library : failed) {
    Finding finding = explain_failure(target, library, machine);
    if (torch_is_broken && (means_another_torch(finding.code) || library.torch_use != TorchUse::none)) {
      finding = {Code::torch_broken, Severity::error, target.name + " needs torch, which cannot be imported",
                 advice("Mend torch first, as accel-toolchain verify torch shows")};
    }
    if (finding.code == Code::library_missing) add_missing(*library.failure, lacking);
    const Code cause = means_another_torch(finding.code) ? Code::torch_version_mismatch : finding.code;
    if (!has(told, cause)) findings.all.push_back(finding);
    told.push_back(cause);
  }
  return findings;
}

// So that one round brings what all its libraries lack.
void widen_fix(const optional<LoadFailure>& lacking, const NativeLibraries& failed, const Machine& machine,
               Findings& findings) {
  for (Finding& finding : findings.all) {
    if (finding.code != Code::library_missing) continue;
    const auto lacks_all = [&](const NativeLibrary& library) {
      return library.failure->missing_libraries == lacking->missing_libraries;
    };
    if (std::any_of(failed.begin(), failed.end(), lacks_all)) continue;
    finding.message += ". In all it lacks " + excerpt(join(lacking->missing_libraries));
    finding.fix = missing_libraries_fix(machine, *lacking);
  }
}

// The system has one release of a third party's library, and any of the alternatives may be for that.
void offer_alternatives(const NativeLibraries& spare, const Machine& machine, Findings& findings) {
  for (Finding& finding : findings.all) {
    const optional<Install> first = finding.fix.remedies.empty() ? std::nullopt : finding.fix.remedies.back().install;
    if (finding.code != Code::library_missing || spare.empty() || !first || !first->is_systems()) continue;
    for (const NativeLibrary& library : spare) {
      if (!library.failure->missing_libraries.empty()) {
        finding.fix.or_else(missing_libraries_fix(machine, *library.failure));
      }
    }
    finding.fix.or_else(advice("Take what it needs from elsewhere, and add that folder to LD_LIBRARY_PATH"));
  }
}

Findings check_lost_files(const Inspection& inspection, const Snapshot& snapshot) {
  const Target& target = inspection.target;
  Findings findings;
  if (target.lost_files.empty()) return findings;
  const auto library = std::find_if(target.lost_files.begin(), target.lost_files.end(),
                                    [&](const Path& file) { return is_library_name(snapshot.platform, file); });
  const bool has_lost_library = library != target.lost_files.end();
  const bool is_fatal = has_lost_library && (inspection.libraries.empty() || inspection.has_lost_module);
  findings.add(is_fatal ? Severity::error : Severity::warning, Code::files_missing,
               format("the disk lacks {} of the files that {} installed, such as {}",
                      {std::to_string(target.lost_files.size()), target.name,
                       has_lost_library ? *library : target.lost_files[0]}),
               restore_package(target, snapshot));
  return findings;
}

Findings check_numpy(const Inspection& inspection, const LibraryRoles& roles, const Snapshot& snapshot) {
  Findings findings;
  const auto old = std::find_if(roles.required.begin(), roles.required.end(),
                                [](const NativeLibrary& library) { return library.is_for_numpy_1; });
  if (old == roles.required.end() || !inspection.numpy || inspection.numpy->major < 2) return findings;
  const Distribution& package = inspection.target.package;
  Fix fix = advice(format("Take a release of {} that is for numpy 2", {package.name}));
  if (inspection.users_of_numpy_2.empty()) {
    fix = install_fix("Go back to numpy 1", python_install(snapshot.installers, {"numpy<2"})).or_else(fix);
  } else {
    fix.preceded_by(format("numpy 2 is required by {}.", {join(inspection.users_of_numpy_2)}));
  }
  findings.error(Code::numpy_mismatch,
                 format("{} of {} was built for numpy 1, and numpy {} is installed",
                        {base_name(old->path), inspection.target.name, inspection.numpy->text}),
                 fix);
  return findings;
}

// What stands between no failure and "loads".
Findings check_doubts(const Inspection& inspection, const LibraryRoles& roles, const Machine& machine) {
  const string& name = inspection.target.name;
  Strings doubted;
  Strings drivers;
  for (const NativeLibrary& library : roles.required) {
    for (const string& each : library.doubted) add_once(doubted, each);
    for (const string& each : library.absent_drivers) add_once(drivers, each);
  }
  Findings findings;
  if (!doubted.empty()) {
    findings.warn(Code::answer_unknown,
                  format("{} loads only if its Python code loads {} first", {name, excerpt(join(doubted))}),
                  inspection.is_proven() ? advice("Import the module that uses it, or see its README for the call")
                                         : advice(import_offer(inspection)));
  }
  if (!roles.doubtful.empty()) {
    optional<LoadFailure> lacking;
    Finding first = explain_failures(inspection.target, roles.doubtful, machine, lacking).all[0];
    if (first.code == Code::library_missing) first.fix = missing_libraries_fix(machine, *lacking);
    findings.warn(first.code,
                  format("{}. Only its Python code knows whether it can do without {}",
                         {first.message, names_of(roles.doubtful)}),
                  inspection.import ? first.fix : first.fix.preceded_by(import_offer(inspection) + "."));
  }
  if (!inspection.absent_imports.empty()) {
    findings.note(Code::answer_unknown,
                  format("{} imports {}, which no installer has recorded", {name, join(inspection.absent_imports)}));
  }
  if (!drivers.empty()) {
    findings.note(Code::answer_unknown,
                  format("{} links {}, so it loads only where there is a driver", {name, join(drivers)}));
  }
  return findings;
}

}  // namespace

void judge_loading(const Inspection& inspection, const LibraryRoles& roles, const Machine& machine,
                   Verification& result) {
  const Target& target = inspection.target;
  Comparison row = {"native code", count_of_libraries(inspection.libraries.size()), "loads"};
  NativeLibraries failed;
  bool any_loads = false;
  for (const NativeLibrary& library : roles.required) {
    any_loads = any_loads || library.loads;
    if (library.failure) failed.push_back(library);
    if (!library.code.is_corrupt) continue;
    row.findings.error(Code::target_unreadable,
                       format("the device code in {} of {} is corrupt", {base_name(library.path), target.name}),
                       restore_package(target, machine.snapshot));
  }
  Findings failures = explain_failures(target, failed, machine, result.lacking);
  widen_fix(result.lacking, failed, machine, failures);
  offer_alternatives(roles.spare, machine, failures);
  row.findings.add(failures);
  row.findings.add(check_lost_files(inspection, machine.snapshot));
  row.findings.add(check_numpy(inspection, roles, machine.snapshot));
  const Snapshot& snapshot = machine.snapshot;
  if (!row.findings.failed() && inspection.imports_torch && snapshot.torch.is_absent() &&
      !machine.request.ignores_torch()) {
    row.findings.error(Code::torch_missing, target.name + " imports torch, and none is installed",
                       replacement_fix({wanted_torch(target, snapshot).value_or("torch")}));
  }
  if (!row.findings.failed()) row.findings.add(check_doubts(inspection, roles, machine));

  if (row.findings.failed()) {
    row.installed = failed.empty() ? "will not load" : std::to_string(failed.size()) + " will not load";
  } else if (!any_loads || !row.findings.all.empty()) {
    row.installed = inspection.libraries.empty() ? "nothing to load" : "not known";
  }
  if (row.installed == "loads" && result.answer != Answer::will_not_load) result.answer = Answer::loads;
  if (inspection.not_examined) {
    row.built_with = inspection.libraries.empty() ? std::nullopt : row.built_with;
    row.installed.reset();
    result.findings.note(Code::answer_unknown, format("the libraries of {} were not put before the loader: {}",
                                                      {target.name, *inspection.not_examined}));
  }
  if (failed.empty() && !roles.optional.empty()) {
    row.findings.note(Code::library_missing,
                      format("{} can do without {}; {}",
                             {target.name, names_of(roles.optional), failure_text(*roles.optional[0].failure)}));
  }
  result.add_row(row);
}

Findings check_first_use(const Inspection& inspection, const Machine& machine) {
  Findings findings;
  const string& name = inspection.target.name;
  if (inspection.lacks_essentials) {
    findings.error(Code::library_missing,
                   format("{} opens {} while it runs, which the loader does not find",
                          {name, join(inspection.lacks_essentials->missing_libraries)}),
                   missing_libraries_fix(machine, *inspection.lacks_essentials));
  }
  if (inspection.lacks_others) {
    const LoadFailure& others = *inspection.lacks_others;
    findings.warn(Code::library_missing,
                  format("{} opens {} for some of its work, which the loader does not find",
                         {name, join(others.missing_libraries)}),
                  missing_libraries_fix(machine, others));
  }
  return findings;
}

}  // namespace accel
