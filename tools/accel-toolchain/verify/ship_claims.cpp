// A wheel's label, record and pin on torch, against each other and against its binaries.
#include <algorithm>

#include "choose/full/torch_choice.h"
#include "verify/binary_checks.h"
#include "verify/ship_audit.h"
#include "verify/verification.h"

namespace accel {
namespace {

// The vendor that a library of torch's is for, as libc10_hip.so is.
const Vendor* vendor_of_needed(const string& name) {
  for (const Vendor& vendor : vendors()) {
    for (const string& field : vendor.torch.version_fields) {
      if (is_torch_library(name) && ends_with(library_stem(name), "_" + field)) return &vendor;
    }
    if (has(vendor.loading.driver_libraries, name)) return &vendor;
  }
  return vendor_of_library(name);
}

// Without a claim, the binaries say what it is for.
void check_needed_runtime(const ShippedWheel& wheel, ShipAudit& audit) {
  const WheelClaims claimed = audit.claims;
  for (const ShippedLibrary& library : wheel.libraries) {
    if (!audit.claims.backend) audit.claims.backend = library.native.backend;
    for (const string& name : library.native.needed) {
      const Vendor* vendor = vendor_of_needed(name);
      if (vendor == nullptr) continue;
      const optional<PublishedLibrary> published = published_library(name);
      const optional<Version> release =
          published && published->tells_major ? optional(Version(published->major)) : std::nullopt;
      if (!claimed.backend) audit.claims.backend = vendor->backend;
      if (!claimed.backend && release) audit.claims.release = release;
      const bool has_other_major = release && claimed.release && release->major != claimed.release->major;
      if (!claimed.backend || (claimed.backend == vendor->backend && !has_other_major)) continue;
      audit.findings.error(
          Code::binary_mismatch,
          format("{} says that it is for {}, but {} needs {}",
                 {audit.name, runtime_title(*claimed.backend, claimed.release), library.native.path, name}),
          advice("Build it again in a clean folder, against a torch and a toolkit that are what its label says"));
      return;
    }
  }
}

void check_torch_pin(const ShippedWheel& wheel, const BuildRecord& claimed, ShipAudit& audit) {
  TorchUse use = TorchUse::none;
  for (const ShippedLibrary& library : wheel.libraries) {
    const Strings& needed = library.native.needed;
    const bool links_torch = std::any_of(needed.begin(), needed.end(), is_torch_library);
    use = std::max({use, library.native.torch_use, links_torch ? TorchUse::stable_abi : TorchUse::none});
  }
  const optional<Version> floor = parse_version(get(claimed, "torch_stable_abi"));
  const string built = release_text(audit.claims.torch);
  const Strings& minors = wheel.torch_minors;
  string problem;
  if (!wheel.requires_package("torch")) {
    if (use != TorchUse::none) problem = "links torch, and does not require it";
  } else if (floor) {
    if (minors.empty() || parse_version(minors[0])->is_before(*floor)) {
      problem = "needs torch " + floor->text + ", and admits earlier ones";
    }
  } else if (!built.empty() && !has(minors, built)) {
    problem = format("was built for torch {}, which its requirements rule out", {built});
  } else if (use == TorchUse::cxx && minors.size() != 1) {
    problem = "uses torch's C++ API, which holds for one minor, and admits others";
  }
  if (problem.empty()) return;
  const string pin = floor ? "torch>=" + floor->text : format("torch=={}.*", {value_or(built, "X.Y")});
  audit.findings.error(Code::pin_mismatch, format("{} {}", {audit.name, problem}),
                       release_fix(format("Require {}, as pin = \"torch\" does", {pin})));
}

}  // namespace

Fix release_fix(const string& by_hand) {
  return advice("Build it with accel-toolchain release").or_else(advice(by_hand));
}

void audit_claims(const ShippedWheel& wheel, const BuildRecord& claimed, ShipAudit& audit) {
  audit.claims = read_claims(after(wheel.target.package.version.value_or(""), "+"));
  LibraryRoles roles;
  Strings families;
  for (const ShippedLibrary& library : wheel.libraries) {
    roles.required.push_back(library.native);
    // A wheel with one library for each runtime claims none of them.
    const string family = family_of(library.native.path);
    const bool is_for_runtime = read_claims(replace_all(base_name(library.native.path), ".", "-")).backend.has_value();
    if (!audit.claims.backend && is_for_runtime && has(families, family)) roles.has_alternatives = true;
    families.push_back(family);
  }
  if (roles.has_alternatives) return check_torch_pin(wheel, {}, audit);

  const optional<Version> recorded = parse_version(get(claimed, "torch"));
  if (audit.claims.torch && recorded && !recorded->has_release_of(*audit.claims.torch)) {
    audit.findings.error(Code::variant_mismatch,
                         format("{} is named for torch {}, but was built with {}",
                                {audit.name, audit.claims.torch->text, recorded->text}),
                         release_fix("Build it again, and do not rename it"));
  }
  if (!audit.claims.backend && !claimed.empty()) {
    audit.claims.backend = Backend{get(claimed, "backend")};
    audit.claims.release = parse_version(release_text(parse_version(get(claimed, "toolkit"))));
  }
  // A record names the torch that was there, whether or not the build used it.
  const bool is_tied = wheel.requires_package("torch") && get(claimed, "torch_stable_abi").empty();
  if (!audit.claims.torch && recorded && is_tied) audit.claims.torch = recorded->release();
  audit.findings.add(check_agreement(wheel.target));
  audit.findings.add(check_claims(wheel.target, claimed, roles));
  if (!audit.findings.failed()) check_needed_runtime(wheel, audit);
  check_torch_pin(wheel, claimed, audit);
}

}  // namespace accel
