#include "verify/verify_probe.h"

#include <list>
#include <utility>

#include "base/errors.h"
#include "binaries/health_probe.h"
#include "binaries/torch_import.h"
#include "choose/choose.h"
#include "choose/full/further_checks.h"
#include "probe/full/packages.h"
#include "probe/machine.h"
#include "system/full/operations.h"
#include "vendors/registry.h"

namespace accel {
namespace {

bool is_torch_itself(const Target& target) {
  return target.kind == TargetKind::installed && package_key(target.package.name) == "torch";
}

std::vector<Target> installed_targets(const System& system, const Snapshot& snapshot) {
  Probe probe(system);
  std::vector<Target> targets;
  const StringMap installed = installed_packages(probe, snapshot.python->module_path);
  Paths folders;
  for (const auto& [name, folder] : installed) {
    if (!is_vendors_wheel(name)) folders.push_back(folder);
  }
  FileLists lists = list_files(probe, snapshot, folders, Searched::version_files);
  for (const auto& [name, folder] : installed) {
    if (is_vendors_wheel(name)) continue;
    Target target{name, TargetKind::installed, {name}};
    bool is_wanted = true;
    target.unknown = unanswered_in([&, &metadata = folder] {
      target = read_installed_package(probe, metadata, lists[metadata], snapshot);
      is_wanted = is_torch_itself(target) || has_accelerator_code(system, target);
    });
    if (is_wanted) targets.insert(name == "torch" ? targets.begin() : targets.end(), target);
  }
  return targets;
}

// torch loads its other libraries when they are needed, and the health of the environment covers its import.
Inspection inspect_torch(const System& system, const Machine& machine, Target torch, const ProcessImage& process) {
  const StringMap in_process = process.files();
  Paths loaded;
  for (const Path& file : torch.package.libraries) {
    if (in_process.count(base_name(file)) > 0) loaded.push_back(file);
  }
  torch.package.libraries = loaded;
  return inspect_target(system, machine, torch, process, "");
}

Strings backends_of(const std::vector<Inspection>& inspections) {
  Strings names;
  for (const Inspection& inspection : inspections) {
    const Backend claimed{get(built_with(inspection.target), "backend")};
    if (vendor_for(claimed) != nullptr) add_once(names, claimed.name);
    for (const NativeLibrary& library : inspection.libraries) {
      add_once(names, library.backend.value_or(Backend{""}).name);
    }
  }
  return names;
}

}  // namespace

EnvironmentVerification verify(System& system, const Request& request, const Strings& names,
                               const optional<string>& module) {
  Machine machine = {request, probe_python_and_torch(system, request, true)};
  Snapshot& snapshot = machine.snapshot;
  snapshot.system.libc = system.identity().libc;
  if (names.empty() && !snapshot.python.is_known()) {
    throw Failure(snapshot.interpreter ? "the interpreter " + snapshot.python.reason()
                                       : "there is no Python whose packages to verify; name one with --python");
  }

  if (snapshot.torch.is_unknown()) {
    // No target can be judged without knowing what torch loads before it.
    const Findings findings = check_torch(machine);
    EnvironmentVerification result{{}, names.empty() ? findings : Findings()};
    for (const string& name : names) result.targets.push_back({{name}, {}, false, {}, findings});
    return result;
  }
  Probe probe(system);
  std::vector<Target> targets = names.empty() ? installed_targets(system, snapshot) : std::vector<Target>();
  std::list<ScratchFolder> scratch_folders;
  StringMap unpacked;
  for (const string& name : names) {
    if (ends_with(name, ".whl")) unpacked[name] = scratch_folders.emplace_back(system).path;
    Target& target = targets.emplace_back(Target{name});
    target.unknown = unanswered_in([&] { target = read_target(probe, name, snapshot, get(unpacked, name)); });
  }

  LibrarySearch search(system, python_program(system, snapshot));
  const ProcessImage without_torch = start_python(search, library_path(machine));
  ProcessImage process = without_torch;
  std::vector<Distribution> packages;
  for (const Target& target : names.empty() ? targets : std::vector<Target>()) packages.push_back(target.package);
  snapshot.health = probe_health(search, machine, process, packages);

  std::vector<Inspection> inspections;
  for (const Target& target : targets) {
    Inspection& inspection = inspections.emplace_back(Inspection{target});
    if (target.unknown) continue;
    inspection.target.unknown = unanswered_in([&] {
      const ProcessImage& before = follows_torch(system, target) ? process : without_torch;
      inspection = is_torch_itself(target)
                       ? inspect_torch(system, machine, target, process)
                       : inspect_target(system, machine, target, before, get(unpacked, target.name));
    });
  }
  snapshot.inventories = probe_devices(system, backends_of(inspections), Depth::driver);

  Findings health = check_health(machine);
  std::vector<Verification> results;
  for (const Inspection& inspection : inspections) {
    Verification& result = results.emplace_back(judge_target(inspection, machine));
    if (is_torch_itself(inspection.target)) {
      result.add_row(
          {"import", "torch", snapshot.health->torch_failure ? "fails" : "would work", std::exchange(health, {})},
          request);
    }
    if (module) result.add_row(try_import(system, machine, inspection, *module), request);
  }
  health.allow(request.allowed_codes);
  return judge_together(std::move(results), names.empty() ? health : Findings(), snapshot);
}

}  // namespace accel
