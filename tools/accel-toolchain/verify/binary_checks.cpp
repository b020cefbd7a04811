#include "verify/binary_checks.h"

#include <algorithm>

#include "choose/full/further_checks.h"
#include "verify/package_fixes.h"
#include "verify/wheel_claims.h"

namespace accel {
namespace {

string count_of_libraries(size_t count) {
  return format("{} {}", {std::to_string(count), count == 1 ? "library" : "libraries"});
}

// One cause often stops them all, so each is told once, for the largest library that it stops.
Findings explain_failures(const Target& target, NativeLibraries failed, const Snapshot& snapshot) {
  std::stable_sort(failed.begin(), failed.end(),
                   [](const NativeLibrary& one, const NativeLibrary& other) { return one.bytes > other.bytes; });
  const bool torch_is_broken = snapshot.health && snapshot.health->torch_failure;
  Findings findings;
  Codes told;
  for (const NativeLibrary& library : failed) {
    Finding finding = explain_failure(target, library, snapshot);
    if (torch_is_broken && (means_another_torch(finding.code) || library.torch_use != TorchUse::none)) {
      finding = {Code::torch_broken, Severity::error, target.name + " needs torch, which cannot be imported",
                 advice("Mend torch first, as accel-toolchain verify torch shows")};
    }
    const Code cause = means_another_torch(finding.code) ? Code::torch_version_mismatch : finding.code;
    if (!has(told, cause)) findings.all.push_back(finding);
    told.push_back(cause);
  }
  return findings;
}

// Projects put the kernels for one generation into a library of their own, and use it only there.
bool is_specialized(const NativeLibrary& library) {
  Strings devices;
  for (const string& name : library.code.architectures.names()) {
    add_once(devices, value_or(leading(name, digits), name));
  }
  return devices.size() <= 1;
}

optional<string> contradiction_in(const NativeLibrary& library, const BuildRecord& claimed) {
  const string name = base_name(library.path);
  const string& backend = get(claimed, "backend");
  if (library.backend && library.backend->name != backend) {
    return format("is for {}, but {} holds code for {}", {backend, name, library.backend->name});
  }
  if (const Vendor* vendor = vendor_for(Backend{backend})) {
    const bool release_is_apis = vendor->label_form == LabelForm::run_together;
    const optional<Version> api =
        parse_version(value_or(get(claimed, "toolkit_api"), release_is_apis ? get(claimed, "toolkit") : ""));
    const optional<Integer> major = runtime_major(*vendor, library.needed);
    if (api && major && *major != api->major) {
      return format("is for {}, but {} links the runtime of {}", {api->text, name, std::to_string(*major)});
    }
  }
  const string& abi = get(claimed, "cxx11_abi");
  if (library.cxx11_abi && !abi.empty() && *library.cxx11_abi != (abi == "true")) {
    return format("has one C++ ABI, but {} has the other", {name});
  }
  if (!get(claimed, "torch_stable_abi").empty() && library.torch_use == TorchUse::cxx) {
    return format("keeps to torch's stable ABI, but {} uses torch's C++ symbols", {name});
  }
  return {};
}

// A project's own -gencode makes torch ignore the list that was recorded.
optional<string> contradiction_in_code(const BuildRecord& claimed, const LibraryRoles& roles) {
  const Vendor* vendor = vendor_for(Backend{get(claimed, "backend")});
  if (vendor == nullptr) return {};
  const ArchitectureRules& rules = vendor->architectures;
  const Architectures held = architectures_of(roles, vendor->backend);
  for (const Architecture& architecture : rules.parse_all(list_items(get(claimed, "architectures"))).all) {
    const bool is_held = has(held.names(), architecture.name) || !rules.narrow({{architecture}}, held).empty();
    if (!held.empty() && !is_held) {
      return format("has code for {}, but its binaries hold only {}",
                    {rules.readable(architecture), join(rules.spellings(held))});
    }
  }
  return {};
}

}  // namespace

bool keeps_to_stable_abi(const LibraryRoles& roles) {
  TorchUse most = TorchUse::none;
  for (const NativeLibrary& library : roles.required) most = std::max(most, library.torch_use);
  return most == TorchUse::stable_abi;
}

Architectures architectures_of(const LibraryRoles& roles, const Backend& backend) {
  Architectures all;
  for (const NativeLibrary& library : roles.required) {
    if (library.backend == backend) all.add_all(library.code.architectures);
  }
  return all.sorted();
}

Comparison compare_loading(const Inspection& inspection, const LibraryRoles& roles, const Snapshot& snapshot) {
  const Target& target = inspection.target;
  if (!inspection.symbols_were_read) return {"native code", {}, "symbols are not read on this system"};
  Comparison row = {"native code", count_of_libraries(inspection.libraries.size()),
                    inspection.libraries.empty() ? "nothing to load" : "loads"};
  NativeLibraries failed;
  for (const NativeLibrary& library : roles.required) {
    if (library.failure) failed.push_back(library);
    if (!library.code.is_corrupt) continue;
    row.findings.error(Code::target_unreadable,
                       format("the device code in {} of {} is corrupt", {base_name(library.path), target.name}),
                       restore_package(target, snapshot));
  }
  if (!failed.empty()) row.installed = format("{} will not load", {std::to_string(failed.size())});
  row.findings.add(explain_failures(target, failed, snapshot));
  Strings optional_ones;
  for (const NativeLibrary& library : roles.optional) optional_ones.push_back(base_name(library.path));
  if (failed.empty() && !optional_ones.empty()) {
    row.findings.note(Code::library_missing,
                      format("{} can do without {}; {}",
                             {target.name, join(optional_ones), failure_text(*roles.optional[0].failure)}));
  }
  return row;
}

// The binaries are the judge, so a pin alone only warns.
optional<Comparison> compare_pin(const Target& target, const Snapshot& snapshot, bool will_load) {
  const optional<string> pin = torch_pin(target.package);
  if (!pin) return {};
  Comparison row = {"torch pin", pin, non_empty(snapshot.torch->version.text)};
  if (!snapshot.torch.is_known() || pin_admits(*pin, snapshot.torch->version)) return row;
  if (!will_load) row.level = Severity::error;
  if (will_load) {
    row.findings.warn(
        Code::torch_version_mismatch,
        format("{} requires torch{}, but {} is installed", {target.name, *pin, snapshot.torch->version.text}),
        match_torch(target, snapshot));
  }
  return row;
}

optional<Comparison> compare_tags(const Target& target, const Snapshot& snapshot) {
  const Strings& tags = target.package.tags;
  if (tags.empty()) return {};
  Comparison row = {"tags", tags[0], machine_tags_text(snapshot)};
  const TagFit fit = fit_of_tags(tags, snapshot);
  if (fit == TagFit::fits) return row;
  // An installer refuses the wheel. What is installed already may load all the same.
  const bool may_load =
      target.kind == TargetKind::installed && (fit == TagFit::needs_newer_libc || target.package.libraries.empty());
  row.findings.add(may_load ? Severity::warning : Severity::error, Code::tag_mismatch,
                   format("{} is tagged {}, but this machine has {}", {target.name, join(tags), *row.installed}),
                   advice(format("Take the wheel of {} for this Python and machine", {target.package.name}))
                       .or_else(rebuild_package(target)));
  return row;
}

Comparison compare_device_code(const Target& target, const LibraryRoles& roles, const Backend& backend,
                               const Inventory& inventory) {
  const Vendor& vendor = *vendor_for(backend);
  const Architectures all = architectures_of(roles, backend);
  Comparison row = {"devices", non_empty(join(vendor.architectures.spellings(all), ",")), {}};
  row.installed = non_empty(join(inventory.architectures()));

  const char* remedy = "Rebuild it with {} in ACCEL_ARCH, or install a build that has that";
  optional<Version> release;
  for (const NativeLibrary& library : roles.required) {
    if (library.backend == backend && library.code.portable_release) release = library.code.portable_release;
  }
  row.findings = check_coverage(vendor, {target.name, all, release, remedy}, inventory);
  for (const NativeLibrary& library : roles.required) {
    if (row.findings.failed() || roles.has_alternatives || library.backend != backend || is_specialized(library)) {
      continue;
    }
    const string owner = format("{} of {}", {base_name(library.path), target.name});
    row.findings =
        check_coverage(vendor, {owner, library.code.architectures, library.code.portable_release, remedy}, inventory);
  }
  return row;
}

Findings check_claims(const Target& target, const BuildRecord& claimed, const LibraryRoles& roles) {
  Findings findings;
  if (claimed.empty() || roles.has_alternatives) return findings;
  optional<string> contradiction;
  for (const NativeLibrary& library : roles.required) {
    if (!contradiction) contradiction = contradiction_in(library, claimed);
  }
  if (!contradiction) contradiction = contradiction_in_code(claimed, roles);
  if (contradiction) {
    findings.error(
        Code::binary_mismatch,
        format("the {} of {} says that it {}",
               {target.record.empty() ? "label" : "record", target.name, *contradiction}),
        advice("Delete the build folder and build again, without flags of the project's own that override the choice"));
  }
  return findings;
}

}  // namespace accel
