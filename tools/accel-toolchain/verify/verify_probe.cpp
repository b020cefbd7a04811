#include "verify/verify_probe.h"

#include <atomic>
#include <list>
#include <utility>

#include "base/errors.h"
#include "binaries/health_probe.h"
#include "choose/choose.h"
#include "choose/fixes.h"
#include "choose/full/further_checks.h"
#include "probe/full/further.h"
#include "probe/machine.h"
#include "probe/store_probe.h"
#include "verify/binary_checks.h"

namespace accel {
namespace {

struct Selection {
  std::vector<Inspection> inspections;
  Strings passed_over{};
};

Selection installed_targets(Probe& probe, const Snapshot& snapshot, const InstalledSet& installed) {
  Selection selection;
  std::vector<Inspection>& wanted = selection.inspections;
  for (const auto& entry : installed.all()) {
    const Distribution& package = entry.second;
    if (is_vendors_wheel(package)) continue;
    Target target{package.name, TargetKind::installed, package};
    bool is_wanted = true;
    target.unknown = unanswered_in([&] {
      target = locate_installed(probe, package, snapshot);
      add_records(probe, Searched::version_files, target);
      is_wanted = is_torch_itself(target) || has_accelerator_code(probe.system, target);
    });
    if (is_wanted) wanted.insert(is_torch_itself(target) ? wanted.begin() : wanted.end(), {target});
    if (!is_wanted && (!target.package.libraries.empty() || package.is_editable)) {
      selection.passed_over.push_back(package.name);
    }
  }
  return selection;
}

// Each loader's process takes up to 100 MB.
void inspect_all(const Surroundings& around, std::vector<Inspection>& inspections) {
  constexpr size_t most_at_once = 3;
  std::atomic<size_t> next{0};
  parallel_for(std::min(most_at_once, inspections.size()), [&](size_t) {
    for (size_t at = next++; at < inspections.size(); at = next++) {
      Inspection& inspection = inspections[at];
      if (inspection.target.unknown || inspection.target.problem) continue;
      inspection.target.unknown = unanswered_in([&] { inspect_target(around, inspection); });
    }
  });
}

Strings backends_of(const std::vector<Inspection>& inspections) {
  Strings names;
  for (const Inspection& inspection : inspections) {
    const Backend claimed{get(built_with(inspection.target), "backend")};
    if (vendor_for(claimed) != nullptr) add_once(names, claimed.name);
    Strings sonames = inspection.opened_essentials;
    for (const NativeLibrary& library : inspection.libraries) {
      add_once(names, library.backend.value_or(Backend{""}).name);
      append(sonames, library.needed);
    }
    for (const string& soname : sonames) {
      if (const optional<PublishedLibrary> published = published_library(soname)) {
        add_once(names, published->backend.name);
      }
    }
  }
  return names;
}

void probe_jax_if_needed(Probe& probe, const std::vector<Inspection>& inspections, Snapshot& snapshot) {
  Request for_jax;
  for (const Inspection& inspection : inspections) {
    for_jax.needs_jax = for_jax.needs_jax || inspection.target.record.count("jax_ffi") > 0;
  }
  if (for_jax.needs_jax) probe_frameworks(probe, for_jax, snapshot);
}

// Of the environment's findings, those that bear on one package.
Findings overlaps_of(const Target& target, const Findings& health) {
  Findings findings;
  for (const Finding& finding : health.all) {
    const bool names_it = has(split(finding.message), target.package.pinned());
    if (finding.code == Code::files_overlap && names_it) findings.all.push_back(finding);
  }
  return findings;
}

std::vector<Verification> judge_each(const std::vector<Inspection>& inspections, const Machine& machine,
                                     const optional<ImportRequest>& import, Findings& health) {
  std::vector<Verification> results;
  const Findings whole_health = health;
  for (const Inspection& inspection : inspections) {
    Verification& result = results.emplace_back(judge_target(inspection, machine));
    if (is_torch_itself(inspection.target)) {
      const char* outlook = machine.snapshot.health->torch_failure ? "fails" : "would work";
      if (inspection.is_proven()) health.allow({Code::torch_broken, Code::library_shadowed});
      result.add_row({"import", "torch", inspection.not_examined ? std::nullopt : optional<string>(outlook),
                      std::exchange(health, {})});
    } else {
      result.add(overlaps_of(inspection.target, whole_health));
    }
    if (!inspection.import) continue;
    if (inspection.import->outcome == ImportOutcome::fails && !result.findings.failed()) {
      const Findings causes = import->explain(inspection.import->output);
      if (causes.failed()) result.add(causes);
    }
    result.add_row(compare_import(inspection, result.findings, machine.snapshot));
  }
  return results;
}

void fit_fixes(const System& system, Machine& machine, EnvironmentVerification& result) {
  Plan plan;
  plan.torch = Absent{};
  plan.findings = result.all_findings();
  if (!look_up_what_fixes_need(system, plan, system.own_path(), machine)) return;
  fit_fixes_to_machine(machine, result.common);
  for (Verification& target : result.targets) fit_fixes_to_machine(machine, target.findings);
}

}  // namespace

EnvironmentVerification verify(System& system, const Request& request, const Strings& names,
                               const optional<ImportRequest>& import) {
  Probe probe(system);
  probe.spares_hooks = !import;
  Machine machine = {request, probe_python_and_torch(probe, request, true)};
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
  const InstalledSet installed(system, snapshot);
  Selection selection = names.empty() ? installed_targets(probe, snapshot, installed) : Selection();
  std::list<ScratchFolder> scratch_folders;
  for (const string& name : names) {
    const Path scratch = ends_with(name, ".whl") ? scratch_folders.emplace_back(system).path : "";
    Inspection& inspection = selection.inspections.emplace_back(Inspection{{name}});
    inspection.target.unknown = unanswered_in([&] {
      inspection.target = read_target(probe, name, snapshot, installed, scratch);
      const bool is_loaded_here = !scratch.empty() && probe.platform.system == "linux";
      if (is_loaded_here && snapshot.python.is_known()) link_neighbours(system, first_site(*snapshot.python), scratch);
    });
    if (import) inspection.import = try_import(system, snapshot, inspection.target, import->module);
  }

  Loader loader(system, snapshot);
  Surroundings around{loader, machine, installed};
  if (!loader.why_unusable()) around.with_torch = around.without_torch = loader.start_python();
  Strings examined;
  for (const Inspection& inspection : selection.inspections) {
    if (inspection.target.kind == TargetKind::installed) examined.push_back(inspection.target.package.name);
  }
  snapshot.health = probe_health(loader, machine, installed, around.with_torch, examined);
  inspect_all(around, selection.inspections);
  snapshot.inventories = probe_devices(system, backends_of(selection.inspections), Depth::driver);
  snapshot.store = read_store(system, request);
  snapshot.installers.helper = system.own_path();
  probe_jax_if_needed(probe, selection.inspections, snapshot);

  Findings health = check_health(machine);
  std::vector<Verification> results = judge_each(selection.inspections, machine, import, health);
  health.allow(request.allowed_codes);
  EnvironmentVerification result = judge_together(std::move(results), names.empty() ? health : Findings(), machine);
  result.passed_over = selection.passed_over;
  fit_fixes(system, machine, result);
  return result;
}

}  // namespace accel
