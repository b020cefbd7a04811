// What it means that a library does not load.
#include "verify/binary_checks.h"

#include "choose/full/further_checks.h"
#include "verify/native_code.h"
#include "verify/package_fixes.h"

namespace accel {
namespace {

struct Cause {
  Code code;
  string meaning;  // worded to follow the package's name
  Fix fix;
};

Cause lacking_torch(const Target& target, const Snapshot& snapshot) {
  if (!snapshot.torch.is_known()) {
    return {Code::torch_missing, "needs torch, and none is installed",
            replacement_fix({wanted_torch(target, snapshot).value_or("torch")})};
  }
  return {Code::torch_backend_mismatch,
          format("was built for another backend than {}, which torch {} is for",
                 {demand_of(snapshot.torch)->backend.name, snapshot.torch->version.text}),
          match_torch(target, snapshot)};
}

Cause lacking_libraries(const Target& target, const NativeLibrary& library, const Machine& machine) {
  const Snapshot& snapshot = machine.snapshot;
  const LoadFailure& failure = *library.failure;
  const Fix fix = missing_libraries_fix(machine, failure);
  for (const LibraryLead& lead : failure.leads) {
    if (lead.lost_by) return {Code::files_missing, "needs a file that has been deleted", fix};
    if (is_torch_library(lead.name)) return lacking_torch(target, snapshot);
  }
  const string& first = failure.missing_libraries[0];
  for (const Path& file : target.package.libraries) {
    if (base_name(file) != first) continue;
    const Fix mend = advice("Give it a run path that starts from $ORIGIN, and build it again");
    return {Code::library_missing, "has no run path to a library of its own",
            target.kind == TargetKind::wheel ? mend : Fix(fix).or_else(mend)};
  }
  const Vendor* vendor = vendor_of_library(first);
  if (vendor == nullptr) return {Code::library_missing, "needs a library that is not there", fix};

  Strings names = library.needed;
  append(names, failure.missing_libraries);
  const optional<Integer> major = runtime_major(*vendor, names);
  const optional<Version> torchs = library.links_torch && vendor_of(snapshot.torch) == vendor
                                       ? demand_of(snapshot.torch)->api_version
                                       : std::nullopt;
  if (major && torchs && *major != torchs->major) {
    return {Code::toolkit_major_mismatch,
            format("was built for {} {}, and torch {} has {}",
                   {vendor->language.value_or(vendor->title), std::to_string(*major), snapshot.torch->version.text,
                    torchs->text}),
            match_torch(target, snapshot)};
  }
  return {Code::library_missing, format("needs a part of {} that is not there", {vendor->title}), fix};
}

Fix restore_requirements(const LoadFailure& failure, const Snapshot& snapshot) {
  if (failure.unmet_requirements.empty()) return {};
  return install_fix("Install the versions that it requires",
                     python_install(snapshot.installers, failure.unmet_requirements));
}

Cause lacking_versions(const Target& target, const LoadFailure& failure, const Snapshot& snapshot) {
  const string& version = failure.missing_versions.back();
  if (starts_with(version, "GLIBC_")) {
    return {Code::libc_too_old,
            format("was built for a newer glibc than this system's {}", {text_of(snapshot.system.libc)}),
            rebuild_package(target)};
  }
  if (!starts_with(version, "GLIBCXX_") && !starts_with(version, "CXXABI_")) {
    return {Code::symbol_missing, "was built for another release of a library",
            restore_requirements(failure, snapshot).or_else(advice("Update " + failure.outdated_library))};
  }
  Fix fix;
  const optional<Path>& prefix = snapshot.installers.conda_prefix;
  if (prefix && is_within(failure.outdated_library, *prefix)) {
    fix = install_fix("Update the environment's C++ library", {Installer::conda, {"libstdcxx-ng>=15"}, prefix});
  }
  return {Code::cxx_library_too_old, "was built for a newer libstdc++ than Python loads",
          fix.or_else(rebuild_package(target))};
}

Cause lacking_symbols(const Target& target, const NativeLibrary& library, const Snapshot& snapshot) {
  const Torch& torch = *snapshot.torch;
  switch (library.failure->owner) {
    case SymbolOwner::torch:
      if (!snapshot.torch.is_known()) return lacking_torch(target, snapshot);
      if (library.cxx11_abi && torch.cxx11_abi && library.cxx11_abi != torch.cxx11_abi) {
        return {Code::abi_mismatch,
                format("was built with the {} C++ ABI, and torch {} has the other",
                       {*library.cxx11_abi ? "new" : "old", torch.version.text}),
                match_torch(target, snapshot)};
      }
      return {Code::torch_version_mismatch,
              format("was built for {} torch than {}",
                     {library.torch_use == TorchUse::stable_abi ? "a later" : "another", torch.version.text}),
              match_torch(target, snapshot)};
    case SymbolOwner::python:
      return {Code::tag_mismatch, "was built for another Python", rebuild_package(target)};
    case SymbolOwner::cxx_library:
      return {Code::cxx_library_too_old, "was built for another C++ library than Python loads",
              rebuild_package(target)};
    case SymbolOwner::other:
      break;
  }
  return {Code::symbol_missing, "uses something that none of its libraries has",
          restore_requirements(*library.failure, snapshot).or_else(rebuild_package(target))};
}

Cause cause_of_load_failure(const Target& target, const NativeLibrary& library, const Machine& machine) {
  const Snapshot& snapshot = machine.snapshot;
  const LoadFailure& failure = *library.failure;
  if (failure.damage) {
    return {
        Code::target_unreadable, "cannot be loaded",
        failure.package ? reinstall_fix(snapshot.installers, {*failure.package}) : restore_package(target, snapshot)};
  }
  if (failure.refusal == Refusal::other_python) {
    return {Code::tag_mismatch, "was built for another Python", restore_package(target, snapshot)};
  }
  if (failure.refusal != Refusal::none) {
    Fix fix = target.kind == TargetKind::wheel ? Fix() : refusal_fix(machine, failure);
    return {Code::load_refused, "cannot be loaded", fix.or_else(rebuild_package(target))};
  }
  if (!failure.missing_libraries.empty()) return lacking_libraries(target, library, machine);
  if (!failure.missing_versions.empty()) return lacking_versions(target, failure, snapshot);
  return lacking_symbols(target, library, snapshot);
}

}  // namespace

bool means_another_torch(Code code) {
  return has({Code::torch_version_mismatch, Code::abi_mismatch, Code::toolkit_major_mismatch,
              Code::torch_backend_mismatch, Code::torch_missing},
             code);
}

Finding explain_failure(const Target& target, const NativeLibrary& library, const Machine& machine) {
  const Cause cause = cause_of_load_failure(target, library, machine);
  LoadFailure failure = *library.failure;
  // A wheel's temporary folder means nothing to the reader.
  if (target.kind == TargetKind::wheel && has(target.package.libraries, failure.file)) {
    failure.file = base_name(failure.file);
  }
  return {cause.code, Severity::error, format("{} {}: {}", {target.name, cause.meaning, failure_text(failure)}),
          cause.fix};
}

}  // namespace accel
