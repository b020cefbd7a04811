#include "verify/verification.h"

#include <algorithm>
#include <tuple>
#include "choose/assessment.h"
#include "choose/choose.h"
#include "choose/full/further_checks.h"
#include "choose/full/wheel_labels.h"
#include "choose/variant.h"
#include "probe/full/packages.h"
#include "vendors/registry.h"
#include "verify/binary_checks.h"
#include "verify/package_fixes.h"

namespace accel {
namespace {

optional<string> truth_text(optional<bool> truth) {
  if (!truth) return {};
  return *truth ? "true" : "false";
}

class Judge {
 public:
  Judge(const Machine& machine, const LibraryRoles& roles, Verification& result)
      : request_(machine.request),
        snapshot_(machine.snapshot),
        torch_(machine.snapshot.torch),
        roles_(roles),
        result_(result) {}

  void judge() {
    if (is_held_to_torch()) compare_with_torch(vendor_for(Backend{built("backend")}));
  }

 private:
  // Where there are no binaries to show it, a label is taken to be torch's.
  [[nodiscard]] bool is_held_to_torch() const {
    if (package_key(result_.target.package.name) == "torch") return false;
    if (result_.source() == "record" || !built("torch").empty()) return !built("torch").empty();
    for (const NativeLibrary& library : roles_.required) {
      if (library.torch_use != TorchUse::none || library.links_torch) return true;
    }
    return !result_.has_binaries;
  }

  void compare_with_torch(const Vendor* vendor) {
    compare_backend();
    if (vendor != nullptr && (vendor == vendor_of(torch_) || !torch_.is_known())) compare_toolkit(*vendor);
    if (torch_.is_absent() && !built("torch").empty()) {
      report_no_torch();
    } else {
      compare_torch();
    }
  }
  [[nodiscard]] const string& built(string_view field) const { return get(result_.built_with, field); }

  // Where either side is unknown, so is the row.
  void add_row(Comparison row, bool fits, Code code, Severity severity = Severity::error) {
    if (!fits && row.built_with && row.installed) {
      row.findings.add(severity, code,
                       format("{} was built with {} {}, but torch {} here has {}",
                              {result_.target.name, row.item, *row.built_with, torch_->version.text, *row.installed}),
                       match_torch(result_.target, snapshot_));
    }
    result_.add_row(std::move(row));
  }

  void compare_backend() {
    optional<string> installed;
    if (torch_.is_known()) installed = demand_of(torch_)->backend.name;
    // A CPU build fits the very kind of torch that it was made against, and any kind through the stable ABI.
    const bool is_cpu_build = Backend{built("backend")}.is_cpu();
    const bool is_stable = !built("torch_stable_abi").empty() || keeps_to_stable_abi(roles_);
    // A vendor's plugin stands on a torch for the processor.
    const bool has_plugin = vendor_of(torch_) != nullptr && vendor_of(torch_)->torch.plugin;
    const bool suits_torch = is_stable || has_plugin || built("torch_backend") == installed;
    const bool fits = built("backend") == installed || (is_cpu_build && suits_torch);
    add_row({"backend", built("backend"), installed}, fits, Code::torch_backend_mismatch);
  }

  void compare_toolkit(const Vendor& vendor) {
    // A record has the API's own version to hold against torch's; a label has only the release.
    optional<Version> ours = parse_version(built("toolkit_api"));
    optional<Version> theirs = demand_of(torch_)->api_version;
    string item = vendor.language.value_or(vendor.title);
    if (!ours || !theirs) {
      ours = parse_version(built("toolkit"));
      theirs = demand_of(torch_)->release;
      item = vendor.title;
    }
    const Comparison row = {item, non_empty(release_text(ours)), non_empty(release_text(theirs))};
    if (ours && theirs && ours->major != theirs->major) {
      add_row(row, false, Code::toolkit_major_mismatch);
    } else {
      const bool fits = !ours || !theirs || !ours->minor || ours->minor == theirs->minor;
      const Severity severity = vendor.minors_can_mix ? minor_mismatch_severity(request_) : Severity::error;
      add_row(row, fits, Code::toolkit_minor_mismatch, severity);
    }
  }

  void report_no_torch() {
    const optional<Version> wanted = parse_version(built("torch"));
    const string requirement = wanted ? format("torch=={}.*", {wanted->release().text}) : "torch";
    Replacement replacement{requirement};
    if (vendor_for(Backend{built("backend")}) != nullptr) {
      replacement = {requirement, Backend{built("backend")}, parse_version(built("toolkit"))};
    }
    const Fix fix = replacement_fix(replacement);
    Comparison row = {"torch", non_empty(built("torch")), {}};
    row.findings.error(
        Code::torch_missing,
        format("{} was built with torch {}, and none is installed", {result_.target.name, built("torch")}), fix);
    result_.add_row(row);
  }

  void compare_torch() {
    // The stable ABI has no std::string, and holds for every later torch. Without a target, the loader is the judge.
    const optional<Version> target = parse_version(built("torch_stable_abi"));
    if (target || keeps_to_stable_abi(roles_)) {
      const string oldest = target ? target->text + " or later" : "its stable ABI";
      add_row({"torch", oldest, torch_->version.text}, !target || !torch_->version.is_before(*target),
              Code::torch_version_mismatch);
      return;
    }
    const bool same_release = release_text(parse_version(built("torch"))) == torch_->version.release().text;
    add_row({"torch", non_empty(built("torch")), non_empty(torch_->version.text)}, same_release,
            Code::torch_version_mismatch);
    const optional<string> abi = truth_text(torch_->cxx11_abi);
    add_row({"C++11 ABI", non_empty(built("cxx11_abi")), abi}, built("cxx11_abi") == abi, Code::abi_mismatch);
  }

  const Request& request_;
  const Snapshot& snapshot_;
  const Probed<Torch>& torch_;
  const LibraryRoles& roles_;
  Verification& result_;
};

string describe_build(const BuildRecord& record) {
  const string torch =
      get(record, "torch").empty() ? "no torch" : "torch " + release_text(parse_version(get(record, "torch")));
  return format("{} with {}", {get(record, "variant"), torch});
}

// A package with one library for each toolkit is judged by the record of the one that it would take.
bool take_record_of_alternative(const LibraryRoles& roles, const Snapshot& snapshot, Target& target) {
  const auto rank = [&](const NativeLibrary& library) {
    const optional<Version> own = parse_version(get(target.records[library.path], "toolkit"));
    const optional<Version> torchs = demand_of(snapshot.torch)->release;
    return std::tuple(library.loads, own && torchs && own->major == torchs->major,
                      release_text(own) == release_text(torchs));
  };
  const NativeLibrary* best = nullptr;
  for (const NativeLibrary& library : roles.required) {
    if (target.records.count(library.path) == 0) continue;
    for (const auto& [file, record] : target.records) {
      const bool is_rival = family_of(file) == family_of(library.path) &&
                            describe_build(record) != describe_build(target.records[library.path]);
      if (is_rival && (best == nullptr || rank(*best) < rank(library))) best = &library;
    }
  }
  if (best != nullptr) target.record = target.records[best->path];
  return best != nullptr;
}

Findings check_readable(const Inspection& inspection) {
  const Target& target = inspection.target;
  const bool is_whole_binary = !inspection.libraries.empty() && inspection.libraries[0].bytes > 0;
  Findings findings;
  if (target.unknown) {
    findings.error(Code::answer_unknown, format("whether {} loads is unknown: {}", {target.name, *target.unknown}),
                   unknown_fix());
  } else if (target.problem) {
    findings.error(Code::target_unreadable, *target.problem,
                   advice("Name an installed package, a whole wheel file or a shared library"));
  } else if (is_of_later_format(target.record)) {
    findings.error(Code::target_unreadable,
                   format("the build record of {} has format {}, which is newer than this program",
                          {target.name, get(target.record, "format")}),
                   advice("Update this program from its repository"));
  } else if (target.kind == TargetKind::file && target.record.empty() && !is_whole_binary) {
    const bool is_damaged = !inspection.libraries.empty() && inspection.libraries[0].failure;
    string cause = is_damaged ? inspection.libraries[0].failure->damage.value_or("") : "holds no library";
    if (inspection.not_examined && !is_damaged) cause = "cannot be judged by its symbols on this system";
    findings.error(Code::target_unreadable, format("{} {}, and has no build record", {target.name, cause}),
                   advice("Name a whole shared library for this machine, or build it with accel_version_header()"));
  }
  return findings;
}

void add_device_rows(const Inspection& inspection, const LibraryRoles& roles, const Inventory& inventory,
                     const Machine& machine, Verification& result) {
  const Snapshot& snapshot = machine.snapshot;
  const bool is_torch = package_key(inspection.target.package.name) == "torch";
  const Vendor& vendor = *vendor_for(Backend{inventory.kind});
  const optional<Version> release = release_needed(inspection, result.built_with, roles, vendor, snapshot);
  const bool has_code = std::any_of(roles.required.begin(), roles.required.end(), [&](const NativeLibrary& library) {
    return library.backend == vendor.backend && !(library.code.architectures.empty() && library.code.archives.empty());
  });
  if (has_code || release || get(result.built_with, "backend") == inventory.kind) {
    result.findings.add(inventory_findings(inventory));
  }
  if (release && (inventory.driver || inventory.api_version)) {
    // Without a device this is a build machine, whose driver does not count.
    const Severity severity = inventory.devices.empty() ? Severity::warning : Severity::error;
    const Version needed(release->major, release->minor.value_or(0));
    Findings findings = vendor.check_driver(needed, inventory, severity);
    for (Finding& finding : findings.all) {
      Fix fix = is_torch ? replacement_fix({"torch", vendor.backend}) : Fix();
      finding.fix = fix.or_else(stand_in_driver_fix(machine, vendor, needed, inventory)).or_else(finding.fix);
    }
    result.add_row({"driver", format("{} {}", {vendor.title, release->text}),
                    value_or(text_of(inventory.driver), text_of(inventory.api_version)), findings});
  }
  if (has_code) {
    result.add_row(compare_device_code(inspection.target, roles, inventory, release, snapshot));
  } else if (!inventory.devices.empty() && get(result.built_with, "backend") == inventory.kind) {
    const string& listed = get(result.built_with, "architectures");
    const DeviceCode code = {result.target.name, vendor.architectures.parse_all(list_items(listed)), release,
                             "Rebuild it with {} in ACCEL_ARCH"};
    result.add_row({"devices", non_empty(listed), non_empty(join(inventory.architectures())),
                    check_coverage(vendor, code, inventory)});
  }
}

void add_binary_rows(const Inspection& inspection, const LibraryRoles& roles, const Machine& machine,
                     Verification& result) {
  const Snapshot& snapshot = machine.snapshot;
  const bool is_claim_alone = inspection.libraries.empty() && inspection.target.lost_files.empty() &&
                              !inspection.not_examined && !result.built_with.empty();
  if (!is_claim_alone) judge_loading(inspection, roles, machine, result);
  for (const auto& row : {compare_pin(inspection.target, snapshot, !result.findings.failed()),
                          compare_tags(inspection.target, snapshot)}) {
    if (row) result.add_row(*row);
  }
  for (const auto& [name, folder] : inspection.machine_folders) {
    Findings findings;
    findings.warn(
        Code::machine_path,
        format("{} loads only on this machine, since it takes {} from {}", {inspection.target.name, name, folder}),
        advice("Before you pass it on, build it with accel-toolchain release, which requires that library instead"));
    result.add(findings);
  }
  // An import does not show what follows.
  if (inspection.is_proven()) result.answer = Answer::loads;
  result.overruled.clear();
  if (!result.findings.failed()) {
    result.lacking = inspection.lacks_essentials;
    result.add(check_first_use(inspection, machine));
  }
  for (const Inventory& inventory : snapshot.inventories) {
    add_device_rows(inspection, roles, inventory, machine, result);
  }
}

}  // namespace

string Comparison::status() const {
  if (level) return severity_name(*level);
  if (findings.all.empty() && (!built_with || !installed)) return "unknown";
  return findings.status();
}

string answer_name(Answer answer) {
  if (answer == Answer::not_known) return "not known";
  return answer == Answer::loads ? "loads" : "will not load";
}

// --allow changes the status, and not the answer.
void Verification::add(Findings more) {
  more.allow(overruled);
  if (more.first_error({Code::answer_unknown, Code::probe_failed}) != nullptr) answer = Answer::will_not_load;
  more.allow(allowed);
  findings.add(more);
}

void Verification::add_row(Comparison row) {
  add(row.findings);
  row.findings.allow(overruled);
  row.findings.allow(allowed);
  rows.push_back(std::move(row));
}

optional<string> Verification::source() const {
  if (built_with.empty()) return has_binaries ? optional<string>("binaries") : std::nullopt;
  return target.record.empty() ? "label" : "record";
}

optional<string> Verification::version() const {
  return target.package.version ? target.package.version : non_empty(get(built_with, "version"));
}

Findings check_agreement(const Target& target) {
  Findings findings;
  const Fix fix = advice("Delete the build folder, and build the wheel again with one request");
  for (const auto& [file, other] : target.records) {
    // A library without torch may well lie beside one with it.
    const bool both_use_torch = !get(other, "torch").empty() && !get(target.record, "torch").empty();
    const bool both_have_toolkit = !get(other, "toolkit").empty() && !get(target.record, "toolkit").empty();
    const bool other_torch = both_use_torch && describe_build(other) != describe_build(target.record);
    if (!other_torch && !(both_have_toolkit && get(other, "variant") != get(target.record, "variant"))) continue;
    findings.error(Code::variant_mismatch,
                   format("{} holds files built as {} and as {}",
                          {target.name, describe_build(target.record), describe_build(other)}),
                   fix);
    return findings;
  }
  const optional<PackageVersion> version = parse_package_version(target.package.version.value_or(""));
  const string& variant = get(target.record, "variant");
  if (version && names_another_variant(*version, variant)) {
    findings.error(Code::variant_mismatch,
                   format("{} has the version {}, but was built as {}", {target.name, version->text(), variant}), fix);
  }
  return findings;
}

BuildRecord built_with(const Target& target) {
  if (!target.record.empty()) return target.record;
  const string version = target.package.version.value_or("");
  const WheelClaims label = read_claims(after(version, "+"));
  if (!label.backend) return {};
  return {{"backend", label.backend->name},
          {"toolkit", release_text(label.release)},
          {"torch", text_of(label.torch)},
          {"torch_stable_abi", label.takes_later_torches ? label.torch->text : ""},
          {"cxx11_abi", truth_text(label.cxx11_abi).value_or("")},
          {"version", version}};
}

Verification judge_target(const Inspection& inspection, const Machine& machine) {
  Verification result{inspection.target};
  result.add(check_readable(inspection));
  if (result.findings.failed()) return result;
  result.allowed = machine.request.allowed_codes;
  if (inspection.is_proven()) {
    result.overruled = {Code::torch_missing,          Code::torch_broken,        Code::torch_version_mismatch,
                        Code::torch_backend_mismatch, Code::abi_mismatch,        Code::numpy_mismatch,
                        Code::toolkit_major_mismatch, Code::cxx_library_too_old, Code::library_missing,
                        Code::symbol_missing,         Code::libc_too_old,        Code::tag_mismatch,
                        Code::load_refused,           Code::files_missing};
  }
  const LibraryRoles roles = assign_roles(inspection, machine.snapshot.torch);
  const bool has_several_builds = take_record_of_alternative(roles, machine.snapshot, result.target);
  result.built_with = built_with(result.target);
  result.has_binaries = !inspection.libraries.empty();
  if (!has_several_builds) {
    result.add(check_agreement(result.target));
    result.add(check_claims(result.target, result.built_with, roles));
  }
  if (!result.built_with.empty()) Judge(machine, roles, result).judge();
  add_binary_rows(inspection, roles, machine, result);
  if (const optional<Comparison> row = compare_ffi(result.target, machine.snapshot)) result.add_row(*row);
  return result;
}

}  // namespace accel
