// Which vendor a build is for.
#include "choose/choose.h"

#include "choose/fixes.h"
#include "vendors/needs.h"

namespace accel {
namespace {

void check_against_demand(const Machine& machine, const VendorSnapshot& demanded, Findings& findings) {
  const Probed<Demand> demand = demand_in(machine.snapshot);
  if (!demand.is_known() || demand->backend == demanded.backend) return;
  const Request& request = machine.request;
  const optional<Setting> pin =
      request.release && request.release->backend ? request.release->setting : demanded.binding_pin;
  const string asker = request.backend || !pin ? "the request" : pin->text();
  findings.error(Code::torch_backend_mismatch,
                 format("{} is for {}, but {} in {} is for {}",
                        {asker, demanded.backend.name, demand->title(), demand->folder, demand->backend.name}),
                 other_build_fix(machine, *vendor_for(demanded.backend)).or_else(without_demand_fix(machine)));
}

void report_unused_toolkit(const Machine& machine, const Demand& demand, Findings& findings) {
  for (const VendorSnapshot& own : machine.snapshot.vendors) {
    const Toolkit* toolkit = first_usable(own.search);
    const Vendor& vendor = *vendor_for(own.backend);
    if (toolkit == nullptr || vendor.also_serves_processors) continue;
    Fix fix = other_build_fix(machine, vendor);
    findings.warn(Code::torch_cpu_only,
                  format("{} is a CPU build, so {} {} in {} goes unused",
                         {demand.title(), vendor.title, toolkit->version.text, toolkit->root}),
                  fix.or_else(set_variable_fix("Say that this is meant", "ACCEL_BACKEND", "cpu")));
    return;
  }
}

bool has_device(const Snapshot& snapshot, const Backend& backend) {
  const Inventory* inventory = inventory_of(snapshot.inventories, backend.name);
  return inventory != nullptr && !inventory->devices.empty();
}

// For a toolkit that also serves processors.
bool is_meant_for_devices(const Snapshot& snapshot, const VendorSnapshot& own) {
  if (own.search.is_unknown()) return has_device(snapshot, own.backend);
  for (const Installation& installation : own.search->installations) {
    const Source source = installation.source;
    const bool was_named = source == Source::pin || source == Source::store || source == Source::search_path;
    if (!installation.toolkit.is_absent() && (was_named || has_device(snapshot, own.backend))) return true;
  }
  return false;
}

bool has_toolkit_outside_store(const VendorSnapshot& own) {
  if (own.search.is_unknown()) return true;
  for (const Installation& installation : own.search->installations) {
    if (installation.source != Source::store && !installation.toolkit.is_absent()) return true;
  }
  return false;
}

Backend backend_by_machine(const Snapshot& snapshot, Findings& findings) {
  Strings in_store;
  Strings usable;
  Strings with_device;
  Strings seen;
  for (const VendorSnapshot& own : snapshot.vendors) {
    // A search that could not be made keeps its vendor in the running, and is an error if that is chosen.
    const bool is_unknown = is_partly_unknown(own.search);
    if (first_usable(own.search) == nullptr && !is_unknown) continue;
    const bool can_be_idle = vendor_for(own.backend)->also_serves_processors;
    if (can_be_idle && (!usable.empty() || !is_meant_for_devices(snapshot, own))) continue;
    // It may have been installed for another project.
    if (!has_toolkit_outside_store(own) && !own.search->over_limit && !has_device(snapshot, own.backend)) {
      in_store.push_back(own.backend.name);
      continue;
    }
    usable.push_back(own.backend.name);
    if (first_usable(own.search) != nullptr) seen.push_back(own.backend.name);
    if (has_device(snapshot, own.backend)) with_device.push_back(own.backend.name);
  }
  if (usable.empty()) usable = in_store;
  // A device beside a broken toolkit is no machine for a build for the processor.
  for (const VendorSnapshot& own : snapshot.vendors) {
    if (!usable.empty() || vendor_for(own.backend)->also_serves_processors) continue;
    if (has_device(snapshot, own.backend) && !own.search->installations.empty()) return own.backend;
  }
  if (usable.empty()) {
    // Falling back to the processor must not swallow the user's pointer to a toolkit.
    for (const VendorSnapshot& own : snapshot.vendors) {
      if (vendor_for(own.backend)->also_serves_processors) continue;
      for (const Hint& pin : own.search->pins) report_stale_hint(own, pin, findings);
      for (const Hint& hint : own.search->hints) report_stale_hint(own, hint, findings);
    }
    return Backend::cpu();
  }
  const string& chosen = with_device.empty() ? usable[0] : with_device[0];
  if (seen.size() > 1 && with_device.size() != 1) {
    findings.warn(Code::backend_ambiguous,
                  format("there is no torch, and toolkits for {} are installed; taking {}", {join(seen), chosen}),
                  set_variable_fix("Say which is meant", "ACCEL_BACKEND", chosen));
  }
  return {chosen};
}

}  // namespace

optional<Backend> choose_backend(const Machine& machine, Findings& findings) {
  const Request& request = machine.request;

  if (const VendorSnapshot* demanded = demanded_vendor(request, machine.snapshot)) {
    check_against_demand(machine, *demanded, findings);
    return demanded->backend;
  }
  if (request.backend) return request.backend;
  if (request.toolkit) {
    Strings compilers;
    for (const Vendor& vendor : vendors()) compilers.push_back(vendor.compiler);
    findings.error(Code::no_toolkit, format("{} leads to none of {}", {request.toolkit->text(), join(compilers)}),
                   advice("Name a toolkit's root or its compiler"));
    return {};
  }
  const Probed<Demand> demand = demand_in(machine.snapshot);
  const Backend backend = demand.is_known() ? demand->backend : backend_by_machine(machine.snapshot, findings);
  if (backend.is_cpu() && request.release) {
    findings.error(
        Code::no_toolkit,
        format("{} asks for a toolkit, but this would be a build for the processor", {request.release->setting.text()}),
        advice("Say whose toolkit is meant, with ACCEL_BACKEND"));
    return {};
  }
  if (demand.is_known() && backend.is_cpu()) report_unused_toolkit(machine, *demand, findings);
  return backend;
}

}  // namespace accel
