// Whether what is built, or was built, can run on the visible devices.
#include "choose/full/further_checks.h"

#include "choose/assessment.h"
#include "choose/choose.h"
#include "vendors/needs.h"

namespace accel {

namespace {

// A processor's display GPU often comes first. Where other devices can run the code, hiding it cures.
Fix hide_uncovered_devices(const Vendor& vendor, const DeviceCode& code, const Inventory& inventory) {
  Strings covered;
  for (const string& architecture : inventory.architectures()) {
    const Coverage coverage = vendor.architectures.coverage(code.architectures, architecture, code.release);
    if (coverage == Coverage::machine_code) covered.push_back(architecture);
  }
  return mask_fix("Hide the devices that it has no code for", inventory, covered);
}

}  // namespace

Fix mask_fix(const string& summary, const Inventory& inventory, const Strings& architectures) {
  Strings entries;
  for (const Device& device : inventory.devices) {
    if (device.architecture && has(architectures, *device.architecture)) entries.push_back(device.mask_entry);
  }
  const DeviceKind* kind = device_kind_named(inventory.kind);
  if (entries.empty() || kind == nullptr || !kind->mask) return {};
  return set_variable_fix(summary, *kind->mask, kind->mask_value(entries));
}

Findings check_coverage(const Vendor& vendor, const DeviceCode& code, const Inventory& inventory) {
  const bool driver_is_older = inventory.api_version && code.release && inventory.api_version->is_before(*code.release);
  Findings findings;
  Strings judged;
  for (const Device& device : inventory.devices) {
    if (code.architectures.empty() || !device.architecture || has(judged, *device.architecture)) continue;
    judged.push_back(*device.architecture);
    const Coverage coverage = vendor.architectures.coverage(code.architectures, *device.architecture, code.release);
    const string subject =
        format("device {} ({})", {device.id, trim(device.name.value_or("") + " " + *device.architecture)});
    Fix fix = code.cure;
    fix.or_else(hide_uncovered_devices(vendor, code, inventory));
    if (code.cure.remedies.empty()) fix.or_else(advice(format(code.remedy, {*device.architecture})));
    if (coverage == Coverage::none) {
      const string present = join(vendor.architectures.spellings(code.architectures));
      findings.error(Code::no_code_for_device,
                     format("{} has no code for {}, only for {}", {code.owner, subject, present}), fix);
    } else if (coverage == Coverage::portable_code && driver_is_older) {
      findings.error(Code::ptx_newer_than_driver,
                     format("{} has only {} from {} {} for {}, and the driver reads {} up to {}",
                            {code.owner, vendor.portable_code_name, vendor.title, code.release->text, subject,
                             vendor.portable_code_name, release_text(inventory.api_version)}),
                     fix.or_else(advice("Update the driver")));
    }
  }
  return findings;
}

Findings check_demand_runs(const Machine& machine, const Plan& plan, const Inventory& inventory) {
  const Vendor& vendor = *vendor_for(plan.backend);
  Findings findings = vendor.check_driver(*plan.release, inventory, Severity::error);
  for (Finding& finding : findings.all) cure_old_driver(machine, plan, finding);
  const Demand demand = *demand_on(vendor, machine.snapshot);
  const DeviceCode code = {demand.title(), vendor.architectures.parse_all(demand.architectures), plan.release, "",
                           replacement_fix({demand.framework, vendor.backend})};
  findings.add(check_coverage(vendor, code, inventory));
  return findings;
}

Findings check_runtime(const Machine& machine, const Plan& plan) {
  const Vendor* vendor = vendor_for(plan.backend);

  Findings findings;
  if (vendor == nullptr || !plan.release || !machine.request.runtime) return findings;
  const Inventory* inventory = inventory_of(machine.snapshot.inventories, vendor->backend.name);
  if (inventory == nullptr || inventory->depth < Depth::driver) {
    findings.error(Code::answer_unknown,
                   format("the {} devices are unknown: they were not looked at", {vendor->backend.name}),
                   advice("Save the machine again, with report or with check --runtime"));
    return findings;
  }
  findings = check_demand_runs(machine, plan, *inventory);
  if (inventory->devices.empty()) {
    Fix fix;
    if (inventory->is_unknown()) fix = inventory_findings(*inventory).all[0].fix;
    if (inventory->hidden_by) fix = set_variable_fix("Stop hiding them", before(*inventory->hidden_by, "="), {});
    fix.or_else(advice("Run this where a device is visible, or leave out --runtime to check for building alone"));
    findings.error(Code::no_device, why_no_device(*inventory), fix);
  }
  if (plan.build) {
    const string option = machine.request.architectures ? machine.request.architectures->name : "";
    DeviceCode ours = {"this build", plan.build->architectures, plan.build->toolkit.api_version, "Add {} to " + option};
    const bool is_from_option = !option.empty() && !machine.request.from_environment({option});
    const string list = join(vendor->architectures.spellings(ours.architectures), ";");
    if (!is_from_option) {
      ours.cure = set_variable_fix("Build for the visible devices too", "ACCEL_ARCH", list + ";native");
    }
    findings.add(check_coverage(*vendor, ours, *inventory));
  }
  return findings;
}

string why_no_device(const Inventory& inventory) {
  string reason = format("no {} device is visible", {inventory.kind});
  if (inventory.is_unknown()) return format("{}: {}", {reason, inventory.failures[0].message});
  if (inventory.hidden_by) reason += " under " + *inventory.hidden_by;
  return reason;
}

}  // namespace accel
