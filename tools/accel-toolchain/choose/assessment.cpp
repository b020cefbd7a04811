#include "choose/assessment.h"

#include "choose/fixes.h"
#include "choose/project_support.h"
#include "vendors/needs.h"

namespace accel {
namespace {

// Any minor beats another major. A lower minor beats a higher one, since it calls nothing that torch's runtime lacks.
Integer release_distance(const Version& wanted, const Version& found) {
  const Integer minors = found.minor.value_or(0) - wanted.minor.value_or(0);
  const Integer majors = found.major > wanted.major ? found.major - wanted.major : wanted.major - found.major;
  if (majors > 0) return 10000 * majors + 5000 - found.minor.value_or(0);
  return minors < 0 ? -minors : 1000 + minors;
}

// How well a toolkit suits the demand.
struct Fit {
  Integer distance = 0;  // 0 is the best
  Findings findings{};
};

Fit compare_with_pairing(const Machine& machine, const Vendor& vendor, const Demand& demand, const Toolkit& toolkit) {
  const Version& paired = *demand.paired_release;
  Fit fit;
  if (starts_with(lower(toolkit.version.text) + ".", lower(paired.text) + ".")) return fit;
  fit.distance = paired.has_release_of(toolkit.version) ? 1 : 2;
  fit.findings.warn(
      Code::toolkit_unpaired,
      format("{} is paired with {} {}, but {} is {} {}",
             {demand.paired_by, vendor.title, paired.text, toolkit.root, vendor.title, toolkit.version.text}),
      vendor.fixes.install_toolkit(demand, machine.snapshot.installers));
  return fit;
}

Fit compare_releases(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit) {
  const Demand demand = *demand_on(vendor, machine.snapshot);
  if (demand.paired_release) return compare_with_pairing(machine, vendor, demand, toolkit);
  // A libtorch that gives only the release is compared by release.
  const bool by_api = demand.api_version && toolkit.api_version;
  const optional<Version>& wanted = by_api ? demand.api_version : demand.release;
  const Version& found = by_api ? *toolkit.api_version : toolkit.version;
  Fit fit;
  if (!wanted || found.compare(wanted->release()) == 0) return fit;

  fit.distance = release_distance(*wanted, found);
  const string what = by_api ? vendor.language.value_or(vendor.title) : vendor.title;
  const string message =
      format("{} was built with {} {}, but {} is {} {}",
             {demand.title(), what, release_text(wanted), toolkit.driver().path, what, release_text(found)});
  // Where the user named this release, installing another would change nothing.
  const optional<Version> named = named_release(machine.request, vendor);
  const bool was_named = named && named->has_release_of(toolkit.version);
  Fix fix = was_named ? unset_fix(format("Let {} decide the release", {demand.framework}), machine.request,
                                  machine.request.release->setting)
                      : toolkit_fix(machine, vendor);
  const bool has_its_major = wanted->major == found.major;
  if (has_its_major && vendor.minors_can_mix) {
    fit.findings.add(minor_mismatch_severity(machine.request), Code::toolkit_minor_mismatch, message, fix);
  } else {
    // Another torch is less trouble than a toolkit that takes root or a person.
    const Remedy& first = fix.remedies[0];
    const bool is_easy = was_named || !first.store_entries.empty() || (first.install && !first.install->is_systems());
    Fix other = replacement_fix({demand.framework, vendor.backend, toolkit.version, true});
    fit.findings.error(has_its_major ? Code::toolkit_minor_mismatch : Code::toolkit_major_mismatch, message,
                       is_easy ? fix.or_else(other) : other.or_else(fix));
  }
  return fit;
}

void check_headers(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, Findings& findings) {
  if (!toolkit.header_version || text_of(toolkit.header_version) == text_of(toolkit.api_version)) return;
  Fix fix = toolkit_fix(machine, vendor, toolkit.version);
  findings.error(Code::headers_mismatch,
                 format("{} is {} {}, but the headers in {} are {}",
                        {toolkit.driver().path, vendor.language.value_or(vendor.title), text_of(toolkit.api_version),
                         toolkit.include_dirs[0], toolkit.header_version->text}),
                 fix.preceded_by("Its parts are of different releases."));
}

// What the user may have meant, where they said that it is, or which one was passed over.
string remark_on_missing(const Strings& missing, const Vendor& vendor, const Toolkit& toolkit, const Request& request) {
  Strings known;
  for (const KnownLibrary& library : vendor.libraries) known.emplace_back(library.name);
  string remark;
  for (const string& name : missing) {
    if (const optional<Setting> file = named_library_file(request, name)) return format(" ({})", {file->text()});
    if (const UnfitLibrary* unfit = toolkit.unfit_library(name)) {
      return format(" ({} {})", {unfit->file, unfit->problem});
    }
    if (remark.empty() && !has(known, name)) remark = suggestion(name, known);
  }
  return remark;
}

// A whole toolkit in the store beats this one, unless this one is pinned.
Fix complete_toolkit(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, const FaultyPart& part) {
  Fix fix;
  if (snapshot_of(machine.snapshot, vendor.backend)->search->pins.empty()) {
    const Remedy whole = toolkit_fix(machine, vendor, toolkit.version).remedies[0];
    if (!whole.store_entries.empty()) fix.remedies.push_back(whole);
  }
  return fix.or_else(parts_fix(machine, vendor, toolkit, {part.name}));
}

// Warnings where some builds can do without. Returns whether it is whole.
bool check_parts(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, Findings& findings) {
  const string subject = format("{} {} in {}", {vendor.title, toolkit.version.text, toolkit.root});
  for (const FaultyPart& part : toolkit.faulty_parts) {
    findings.add(part.stops_every_build ? Severity::error : Severity::warning, Code::toolkit_incomplete,
                 format("{} {}", {subject, part.problem}), complete_toolkit(machine, vendor, toolkit, part));
  }
  const Demand demand = *demand_on(vendor, machine.snapshot);
  const Strings required = required_libraries(vendor, machine.request, machine.snapshot);
  Strings missing;
  for (const string& name : usual_libraries(vendor, machine.request, machine.snapshot)) {
    if (!has(required, name) && toolkit.library(name) == nullptr) missing.push_back(name);
  }
  if (!missing.empty()) {
    const char* user = has(demand.header_libraries, missing[0]) ? "ATen's headers include" : "torch's CMake files link";
    findings.warn(Code::library_missing, format("{} lacks {}, which {}", {subject, join(missing), user}),
                  libraries_fix(machine, vendor, toolkit, missing));
  }
  return toolkit.faulty_parts.empty() && missing.empty();
}

// Only torch's CMake files stop there, so it is an error only for a project that asks for torch.
bool check_demanded_floor(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, Findings& findings) {
  const Demand demand = *demand_on(vendor, machine.snapshot);
  if (!demand.oldest_toolkit || !toolkit.version.is_before(*demand.oldest_toolkit)) return true;
  const bool is_certain = machine.request.needs_torch && machine.request.is_configuring();
  findings.add(is_certain ? Severity::error : Severity::warning, Code::toolkit_too_old,
               format("the CMake files of {} take {} from {} on, but {} is {}",
                      {demand.title(), vendor.title, demand.oldest_toolkit->text, toolkit.root, toolkit.version.text}),
               toolkit_fix(machine, vendor));
  return false;
}

void check_projects_range(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, Findings& findings) {
  const Request& request = machine.request;
  if (supports_toolkit(request, vendor.backend, toolkit.version)) return;
  const Probed<Demand> demand = demand_on(vendor, machine.snapshot);
  const optional<Version> wanted = demand.is_known() ? demand->release : vendor.usual_release;
  const bool takes_wanted = wanted && supports_toolkit(request, vendor.backend, *wanted);
  const Fix fix = takes_wanted ? toolkit_fix(machine, vendor) : supported_toolkit_fix(machine, vendor);
  findings.error(Code::toolkit_unsupported,
                 format("this project supports {}, but {} is {} {}",
                        {unquote(request.supported_toolkits->value), toolkit.root, vendor.title, toolkit.version.text}),
                 fix);
}

// Returns whether it is that one, or none was named.
bool check_named_release(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, Findings& findings) {
  const optional<Version> wanted = named_release(machine.request, vendor);
  if (!wanted || wanted->has_release_of(toolkit.version)) return true;
  findings.error(Code::toolkit_version_mismatch,
                 format("{} asks for {} {}, but {} is {}", {machine.request.release->setting.text(), vendor.title,
                                                            wanted->text, toolkit.root, toolkit.version.text}),
                 toolkit_fix(machine, vendor));
  return false;
}

void check_libraries(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, Findings& findings) {
  Strings missing;
  for (const string& name : required_libraries(vendor, machine.request, machine.snapshot, toolkit.uses_clang())) {
    if (toolkit.library(name) == nullptr) add_once(missing, name);
  }
  if (missing.empty()) return;
  findings.error(Code::library_missing,
                 format("{} {} in {} lacks {}{}", {vendor.title, toolkit.version.text, toolkit.root, join(missing),
                                                   remark_on_missing(missing, vendor, toolkit, machine.request)}),
                 libraries_fix(machine, vendor, toolkit, missing));
}

}  // namespace

Severity minor_mismatch_severity(const Request& request) {
  return request.strict ? Severity::error : Severity::warning;
}

Assessment assess(const Machine& machine, const VendorSnapshot& own, const Installation& installation) {
  const Vendor& vendor = *vendor_for(own.backend);
  const Toolkit& toolkit = *installation.toolkit;
  Assessment assessment{Build{toolkit, installation.found_by()}, installation.source};
  const Fit fit = compare_releases(machine, vendor, toolkit);
  assessment.distance = fit.distance;
  assessment.findings = fit.findings;
  assessment.has_named_release = check_named_release(machine, vendor, toolkit, assessment.findings);

  check_projects_range(machine, vendor, toolkit, assessment.findings);
  check_headers(machine, vendor, toolkit, assessment.findings);
  check_libraries(machine, vendor, toolkit, assessment.findings);
  const bool has_every_part = check_parts(machine, vendor, toolkit, assessment.findings);
  assessment.is_whole = check_demanded_floor(machine, vendor, toolkit, assessment.findings) && has_every_part;
  if (toolkit.uses_clang()) {
    assessment.findings.add(registry().check_clang(machine, vendor, toolkit));
    // It compiles the host's code itself. One that fits is kept for the builds that run the toolkit's own compiler.
    if (choose_host_compiler(machine, own, assessment.build).failed()) assessment.build.host_compiler.reset();
  } else if (vendor.uses_host_compiler() || machine.snapshot.platform.uses_msvc) {
    assessment.findings.add(choose_host_compiler(machine, own, assessment.build));
  }
  // A saved machine may not say. That matters only if this toolkit wins.
  if (!toolkit.has_unknown_architectures()) {
    assessment.build.architectures = choose_architectures(machine, vendor, toolkit, assessment.findings);
  }
  assessment.build.architectures_were_asked_for = requested_architectures(machine.request, vendor).has_value();
  return assessment;
}

}  // namespace accel
