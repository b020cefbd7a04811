#include "verify/binary_checks.h"

#include <algorithm>

#include "choose/full/further_checks.h"
#include "output/findings_text.h"
#include "probe/full/packages.h"
#include "verify/package_fixes.h"
#include "verify/wheel_claims.h"

namespace accel {
namespace {

optional<Integer> published_major(const Vendor& vendor, const Strings& sonames) {
  for (const string& name : sonames) {
    const optional<PublishedLibrary> published = published_library(name);
    if (published && published->backend == vendor.backend && published->tells_major) return published->major;
  }
  return runtime_major(vendor, sonames);
}

// Where the code for each device is a wheel of its own.
Findings check_device_wheels(const Target& target, const Vendor& vendor, const Architectures& present,
                             const Inventory& inventory, const Snapshot& snapshot) {
  Strings lacking;
  Strings wheels;
  for (const string& device : inventory.architectures()) {
    if (vendor.architectures.coverage(present, device, {}) != Coverage::none) continue;
    lacking.push_back(device);
    for (const BinaryRules& rules : extras().binary_rules) {
      if (rules.backend != vendor.backend || rules.device_wheel == nullptr) continue;
      const string wheel = rules.device_wheel(target.package.name, device);
      wheels.push_back(target.package.version ? format("{}=={}", {wheel, *target.package.version}) : wheel);
    }
  }
  Findings findings;
  if (lacking.empty()) return findings;
  // Its name may be anyone's on PyPI, so no command asks for it there.
  const string command = snapshot.platform.command_line(install_words(python_install(snapshot.installers, wheels)));
  findings.error(
      Code::no_code_for_device,
      format("{} keeps its device code in wheels of their own, and that for {} is not installed",
             {target.name, join(lacking)}),
      advice(format("Install it from the index that {} came from, with {} --index-url INDEX", {target.name, command})));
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

optional<Version> release_needed(const Inspection& inspection, const BuildRecord& claimed, const LibraryRoles& roles,
                                 const Vendor& vendor, const Snapshot& snapshot) {
  const optional<Version> recorded = parse_version(value_or(get(claimed, "toolkit_api"), get(claimed, "toolkit")));
  if (recorded && get(claimed, "backend") == vendor.backend.name) return recorded->release();

  // Of alternatives, the package takes one that the driver runs.
  optional<Version> needed;
  const auto consider = [&](const Version& release) {
    if (!needed || needed->is_before(release) != roles.has_alternatives) needed = release;
  };
  bool uses_torch = false;
  for (const NativeLibrary& library : roles.required) {
    uses_torch = uses_torch || library.torch_use != TorchUse::none;
    Strings names = library.needed;
    append(names, inspection.opened_essentials);
    const optional<Integer> major = published_major(vendor, names);
    const optional<Version> portable = library.backend == vendor.backend ? library.code.portable_release : std::nullopt;
    if (major || portable) consider(portable && (!major || portable->major == major) ? *portable : Version(*major));
  }
  const optional<Version> torchs =
      vendor_of(snapshot.torch) == &vendor ? demand_of(snapshot.torch)->release : std::nullopt;
  const bool is_torchs = uses_torch && torchs && (!needed || (needed->major == torchs->major && !needed->minor));
  return is_torchs ? torchs : needed;
}

// The binaries are the judge, so a pin alone only warns.
optional<Comparison> compare_pin(const Target& target, const Snapshot& snapshot, bool will_load) {
  const optional<Requirement> pin = pin_on("torch", target.package, snapshot);
  if (!pin) return {};
  Comparison row = {"torch pin", after(pin->text(), "torch"), non_empty(snapshot.torch->version.text)};
  if (!snapshot.torch.is_known() || pin->admits(snapshot.torch->version.text)) return row;
  if (!will_load) row.level = Severity::error;
  if (will_load) {
    row.findings.warn(
        Code::torch_version_mismatch,
        format("{} requires {}, but {} is installed", {target.name, pin->text(), snapshot.torch->version.text}),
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

optional<Comparison> compare_ffi(const Target& target, const Snapshot& snapshot) {
  const optional<Version> built = parse_version(get(target.record, "jax_ffi"));
  if (!built) return {};
  Comparison row = {"JAX's FFI", built->text, {}};
  if (!snapshot.jax_headers) return row;
  const Version& own = snapshot.jax_headers->ffi;
  row.installed = own.text;
  if (!own.is_before(*built)) return row;
  // jaxlib loads it all the same, and refuses its handlers when they are called.
  Strings packages = {"jax"};
  for (const Framework& jax : snapshot.frameworks) append(packages, jax.distributions);
  Fix upgrade = install_fix("Upgrade JAX", python_install(snapshot.installers, packages, {"--upgrade"}));
  row.findings.error(Code::ffi_too_new,
                     format("{} was built for version {} of JAX's FFI, and the JAX here takes up to {}",
                            {target.name, built->text, own.text}),
                     upgrade.or_else(rebuild_package(target)));
  return row;
}

Comparison compare_device_code(const Target& target, const LibraryRoles& roles, const Inventory& inventory,
                               const optional<Version>& release, const Snapshot& snapshot) {
  const Backend backend{inventory.kind};
  const Vendor& vendor = *vendor_for(backend);
  const Architectures all = architectures_of(roles, backend);
  Comparison row = {"devices", non_empty(join(vendor.architectures.spellings(all), ",")), {}};
  row.installed = non_empty(join(inventory.architectures()));

  const char* remedy = "Rebuild it with {} in ACCEL_ARCH, or install a build that has that";
  optional<Version> newest = release;
  for (const NativeLibrary& library : roles.required) {
    if (library.backend != backend) continue;
    if (library.code.portable_release) newest = library.code.portable_release;
    if (library.code.archives.empty()) continue;
    row.findings = check_device_wheels(target, vendor, all, inventory, snapshot);
    return row;
  }
  const Fix cure = package_key(target.package.name) == "torch" ? replacement_fix({"torch", backend}) : Fix();
  row.findings = check_coverage(vendor, {target.name, all, newest, remedy, cure}, inventory);
  for (const NativeLibrary& library : roles.required) {
    const bool stands_alone = library.backend == backend && !library.is_dependency && !is_specialized(library);
    if (row.findings.failed() || roles.has_alternatives || !stands_alone) continue;
    const string owner = format("{} of {}", {base_name(library.path), target.name});
    const optional<Version>& own = library.code.portable_release;
    row.findings =
        check_coverage(vendor, {owner, library.code.architectures, own ? own : release, remedy, cure}, inventory);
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
