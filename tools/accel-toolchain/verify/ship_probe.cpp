// Reading wheels for their audit.
#include "base/errors.h"
#include "base/full/requirement.h"
#include "probe/full/packages.h"
#include "probe/machine.h"
#include "system/full/operations.h"
#include "verify/ship_audit.h"
#include "verify/verify_probe.h"
#include "verify/wheel_claims.h"

namespace accel {
namespace {

Strings minors_admitted(const Requirement& pin) {
  constexpr Integer last_minor = 60;
  Strings versions;
  for (const Specifier& bound : pin.specifiers) versions.push_back(replace_all(bound.version, "*", "0"));
  for (Integer minor = 0; minor <= last_minor; ++minor) {
    for (const Integer major : {1, 2}) append(versions, {Version(major, minor, 0).text, Version(major, minor, 1).text});
  }
  Strings minors;
  for (const string& version : versions) {
    if (pin.admits(version)) add_once(minors, release_text(parse_version(version)));
  }
  sort_naturally(minors);
  return minors;
}

void read_requirements(const Snapshot& snapshot, ShippedWheel& wheel) {
  StringMap variables = marker_variables(*snapshot.python, snapshot.platform);
  if (!wheel.libraries.empty()) variables["platform_machine"] = wheel.libraries[0].processor;
  const Distribution& package = wheel.target.package;
  for (const Requirement& each : requirements_that_hold(package.requirements, {}, variables)) {
    add_once(wheel.requirements, package_key(each.name));
  }
  if (wheel.requires_package("torch")) wheel.torch_minors = minors_admitted(bounds_on("torch", package, variables));
}

void read_shipped_libraries(Probe& probe, const Snapshot& snapshot, const Path& scratch, ShippedWheel& wheel) {
  Strings needed;
  for (const Path& file : wheel.target.package.libraries) {
    const Binary binary = read_binary(probe.system, file);
    const Path inside = file.substr(scratch.size() + 1);
    if (binary.starts_as_elf && !binary.elf.is_known()) {
      wheel.target.problem = format("{} in {} {}", {inside, wheel.target.name, binary.elf.reason()});
    }
    if (!binary.elf.is_known()) continue;
    ShippedLibrary library = {describe_library(probe.system, snapshot, binary), split(binary.elf->run_path, ":"),
                              binary.elf->processor, binary.elf->needed_versions()};
    library.native.path = value_or(after(inside, ".data/platlib/"), inside);
    for (const string& name : library.native.needed) {
      if (!is_systems_library(name) && !is_torch_library(name)) add_once(needed, name);
    }
    wheel.libraries.push_back(library);
  }
  for (const Path& source : wheel.target.package.sources) {
    const string text = probe.read_head(source);
    for (const string& name : needed) {
      if (contains(text, trim(before(name, "."), digits))) add_once(wheel.named_in_python, name);
    }
  }
}

ShipAudit audit_wheel(System& system, const Request& request, const Snapshot& snapshot, const string& name) {
  Probe probe(system);
  ShipAudit audit{name};
  const ScratchFolder scratch(system);
  ShippedWheel wheel{{name}};
  wheel.target.problem = name + " is not a wheel file";
  if (ends_with(name, ".whl") && probe.type_of(name) == FileType::regular) {
    wheel.target.problem.reset();
    read_wheel_file(probe, snapshot.interpreter, scratch.path, wheel.target);
    add_records(probe, Searched::all, wheel.target);
  }
  if (!wheel.target.problem) read_shipped_libraries(probe, snapshot, scratch.path, wheel);
  if (is_of_later_format(wheel.target.record)) {
    wheel.target.problem = name + " has a build record that is newer than this program";
  }
  if (wheel.target.problem) {
    audit.findings.error(Code::target_unreadable, *wheel.target.problem, advice("Name whole wheel files"));
    return audit;
  }
  if (wheel.libraries.size() < wheel.target.package.libraries.size() && wheel.libraries.empty()) {
    audit.findings.warn(Code::answer_unknown,
                        format("the libraries of {} are not ELF files, and were not examined", {name}),
                        advice("Import it on the platform that it is for"));
  }
  read_requirements(snapshot, wheel);
  optional<string>& version = wheel.target.package.version;
  if (request.label) version = format("{}+{}", {before(version.value_or("0"), "+"), *request.label});
  audit_claims(wheel, built_with(wheel.target), audit);
  audit_libraries(wheel, audit);
  audit_platform(wheel, audit);
  audit.findings.allow(request.allowed_codes);
  return audit;
}

}  // namespace

std::vector<ShipAudit> audit_wheels(System& system, const Request& request, const Strings& names) {
  Request without_torch = request;
  without_torch.torch = Setting{"--ship", "none"};
  const Snapshot snapshot = probe_python_and_torch(Probe(system), without_torch, true);
  if (!snapshot.python.is_known()) {
    throw Failure("a wheel is opened with Python, and none answers; name one with --python");
  }
  std::vector<ShipAudit> audits;
  for (const string& name : names) audits.push_back(audit_wheel(system, request, snapshot, name));
  return audits;
}

}  // namespace accel
