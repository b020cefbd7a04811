#include "choose/choose.h"

#include <algorithm>

#include "choose/build_settings.h"
#include "choose/fixes.h"
#include "choose/variant.h"
#include "vendors/needs.h"

namespace accel {
namespace {

// A library that is needed for one backend only is not missed by another.
void check_libraries_without_toolkit(const Machine& machine, Findings& findings) {
  Strings names;
  for (const LibraryNeed& need : machine.request.libraries) {
    if (need.is_required && !need.backend) add_once(names, need.name);
  }
  if (names.empty() || machine.request.backend) return;
  const auto has_it = [&](const Vendor& vendor) { return vendor.library(names[0]) != nullptr; };
  const auto owner = std::find_if(vendors().begin(), vendors().end(), has_it);
  Fix fix;
  if (owner != vendors().end()) {
    fix = demand_in(machine.snapshot).is_known() ? other_build_fix(machine, *owner) : toolkit_fix(machine, *owner);
  }
  const string backend = owner != vendors().end() ? owner->backend.name : backend_names()[0];
  findings.error(Code::library_missing, format("{} is needed, but the backend is cpu", {join(names)}),
                 fix.or_else(advice(format("Need it for one backend only, as in {}:{}", {backend, names[0]}))));
}

void choose_build(const Machine& machine, Plan& plan) {
  const Snapshot& snapshot = machine.snapshot;
  const Vendor* vendor = vendor_for(plan.backend);
  if (vendor == nullptr) {
    check_libraries_without_toolkit(machine, plan.findings);
  } else {
    plan.findings.add(check_plugin(machine, *vendor));
    VendorSnapshot not_probed;
    not_probed.backend = vendor->backend;
    const VendorSnapshot* own = snapshot_of(snapshot, vendor->backend);
    choose_toolkit(machine, own != nullptr ? *own : not_probed, plan);
  }
  for (const VendorSnapshot& other : snapshot.vendors) {
    if (other.backend != plan.backend) list_unchosen(other, plan);
  }
}

// Warnings, since the verdict is whole without the store, and has its own errors where that matters.
void check_store(const Snapshot& snapshot, Findings& findings) {
  if (snapshot.store.problem) {
    findings.warn(Code::store_unusable, format("the store is not used, since {}", {*snapshot.store.problem}),
                  advice("Mend that, or name another folder with ACCEL_STORE"));
  }
  if (snapshot.install_problem) {
    findings.warn(Code::install_failed, *snapshot.install_problem, advice("Mend that, and try again"));
  }
}

// A warning, since building needs no driver.
void check_driver(const Machine& machine, Plan& plan) {
  const Vendor* vendor = vendor_for(plan.backend);
  if (vendor == nullptr || !plan.release || machine.request.runtime) return;
  const Inventory* inventory = inventory_of(machine.snapshot.inventories, vendor->backend.name);
  if (inventory == nullptr) return;
  Findings findings = vendor->check_driver(*plan.release, *inventory, Severity::warning);
  for (Finding& finding : findings.all) registry().cure_old_driver(machine, plan, finding);
  plan.findings.add(findings);
}

// What has gone unanswered without changing the choice, as far as can be told.
void note_unanswered(const Snapshot& snapshot, Findings& findings) {
  Strings unsaid;
  for (const string& reason : snapshot.unanswered) {
    bool is_said = false;
    for (const Finding& finding : findings.all) is_said = is_said || contains(finding.message, reason);
    if (!is_said) add_once(unsaid, reason);
  }
  findings.add(passed_over(unsaid));
}

Strings lacking_entries(const Machine& machine, const Findings& findings) {
  Strings named;
  for (const string& entry : machine.request.named_entries) {
    if (!has(machine.snapshot.store.entries, entry)) named.push_back(entry);
  }
  return named.empty() ? entries_that_cure(findings) : named;
}

// The release that the demand declares names the wheel, and otherwise the toolkit does.
optional<Version> runtime_release(const Plan& plan) {
  optional<Version> version;
  if (plan.demand->backend == plan.backend) version = plan.demand->release;
  if ((!version || !version->minor) && plan.build) {
    const Version& own = plan.build->toolkit.version;
    version = !version || version->major == own.major ? own : Version(version->major, 0);
  }
  return parse_version(release_text(version));
}

}  // namespace

Plan choose(const Machine& whole) {
  const Machine machine = {whole.request, without_unknown_torch(whole.snapshot)};
  const Snapshot& snapshot = machine.snapshot;
  Plan plan{snapshot.platform, snapshot.torch, demand_in(snapshot), machine.request.stable_abi};
  plan.torch_is_unknown = whole.snapshot.torch.is_unknown();
  plan.jax_headers = snapshot.jax_headers;
  if (snapshot.cut_short) {
    plan.findings.error(Code::limit_exceeded, *snapshot.cut_short,
                        advice("The rest of this report is incomplete until that is mended"));
  } else if (snapshot.left_unknown) {
    plan.findings.error(Code::answer_unknown, "there is no verdict, since " + *snapshot.left_unknown, unknown_fix());
  }
  if (plan.findings.failed()) return plan;
  plan.findings = check_torch(whole);
  check_store(snapshot, plan.findings);
  plan.backend = choose_backend(machine, plan.findings);
  choose_build(machine, plan);
  for (const Inventory& inventory : snapshot.inventories) plan.findings.add(inventory_findings(inventory));

  for (const LibraryNeed& need : machine.request.libraries) {
    const bool applies = plan.build && (!need.backend || need.backend == plan.backend);
    if (applies && plan.build->toolkit.library(need.name) != nullptr) add_once(plan.needed_libraries, need.name);
  }
  plan.release = runtime_release(plan);
  const optional<string> variant = name_variant(machine.request, plan, plan.findings);
  check_driver(machine, plan);
  registry().check_further(machine, plan);

  // Without a variant there is nothing to go on with, so the errors that took it away stand.
  const Codes allowed = variant ? machine.request.allowed_codes : Codes();
  BuildSettings settings;
  if (plan.findings.first_error(allowed) == nullptr) {
    settings = make_build_settings(machine, plan, plan.findings);
    if (machine.request.is_configuring()) plan.findings.add(check_configuration(machine, plan, settings, variant));
  }
  note_unanswered(snapshot, plan.findings);
  plan.findings.allow(allowed);
  plan.lacking_entries = lacking_entries(machine, plan.findings);
  fit_fixes_to_machine(machine, plan.findings);
  if (!plan.findings.failed()) {
    plan.variant = variant;
    plan.settings = std::move(settings);
  }
  return plan;
}

}  // namespace accel
