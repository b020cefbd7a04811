// The ways past a driver that is too old, besides a newer one.
#include "choose/fixes.h"
#include "choose/full/further_checks.h"
#include "choose/full/torch_choice.h"
#include "vendors/needs.h"

namespace accel {
namespace {

// Unless it is named, the store's toolkit loses to any other that builds.
Fix named_toolkit_fix(const Machine& machine, const Vendor& vendor, const Version& release) {
  Remedy remedy = toolkit_fix(machine, vendor, release).remedies[0];
  if (remedy.command.empty() || !snapshot_of(machine.snapshot, vendor.backend)->search->pins.empty()) return {};
  remedy.store_entries.clear();
  remedy.variables.push_back({"ACCEL_TOOLKIT", release.text});
  return {{remedy}};
}

}  // namespace

Fix stand_in_driver_fix(const Machine& machine, const Vendor& vendor, const Version& release,
                        const Inventory& inventory) {
  const Snapshot& snapshot = machine.snapshot;
  const optional<string> name = vendor.stand_in_driver(inventory);
  const optional<Path> file = name ? vendor.fixes.recipe(release, *name).main_file : std::nullopt;
  if (!file || snapshot.platform.system != "linux" || snapshot.store.folder.empty()) return {};
  const string entry = library_entry(vendor.backend, release, *name);
  const string title = format("{}-{}", {vendor.backend.name, *name});
  Fix fix = store_fix(machine, title, {entry});
  if (fix.remedies.empty() || fix.remedies[0].command.empty()) return {};
  Remedy& remedy = fix.remedies[0];
  remedy.summary = format("Keep the driver, and load {} in place of its library, as a data-centre GPU allows", {title});
  // It is no part of a build, so --install must not fetch it.
  remedy.store_entries.clear();
  Paths folders = snapshot.platform.split_paths(get(machine.request.environment, "LD_LIBRARY_PATH"));
  folders.insert(folders.begin(), parent(format("{}/{}", {snapshot.store.folder_of(entry), *file})));
  remedy.variables.push_back({"LD_LIBRARY_PATH", snapshot.platform.join_paths(folders)});
  return fix;
}

void cure_old_driver(const Machine& machine, const Plan& plan, Finding& finding) {
  const Vendor& vendor = *vendor_for(plan.backend);
  const Inventory& inventory = *devices_of(machine.snapshot, vendor.backend);
  const Probed<Demand> demand = demand_on(vendor, machine.snapshot);
  const optional<Version> served = vendor.newest_release_for(inventory);
  Fix fix;
  if (demand.is_known()) {
    fix = replacement_fix({demand->framework, vendor.backend, demand->framework == "torch" ? std::nullopt : served});
  } else if (served && plan.build && !machine.request.release) {
    fix = named_toolkit_fix(machine, vendor, *served);
  }
  // A later runtime cannot help devices that it has dropped.
  const Architectures code =
      demand.is_known() ? vendor.architectures.parse_all(demand->architectures) : Architectures();
  if (!check_coverage(vendor, {"", code, {}, ""}, inventory).failed()) {
    fix.or_else(stand_in_driver_fix(machine, vendor, *plan.release, inventory));
  }
  finding.fix = fix.or_else(finding.fix);
}

}  // namespace accel
