#include "watch/setting_aside.h"

#include "choose/choose.h"
#include "extras/extras.h"
#include "probe/machine.h"
#include "vendors/needs.h"
#include "watch/project.h"

namespace accel {
namespace {

bool is_served(Machine machine) {
  // The end of a configure must judge the choice that its start made, and not another that would suit it.
  machine.request.departures.clear();
  const Plan plan = choose(machine);
  const bool would_fetch = machine.request.installs && !plan.lacking_entries.empty();
  return !plan.findings.failed() && (plan.build || machine.request.backend) && !would_fetch;
}

void probe_again(const System& system, Machine& machine) {
  const Strings set_aside = machine.snapshot.set_aside;
  machine.snapshot = probe_machine(system, machine.request, Scope::build);
  machine.snapshot.set_aside = set_aside;
}

// Images and shell profiles preset such lists. One that was given to us, and a visible device, are meant.
void set_aside_dropped_architectures(Machine& machine) {
  const Plan plan = choose(machine);
  if (!plan.build || !plan.findings.failed() || machine.request.architectures) return;
  const Vendor& vendor = *vendor_for(plan.backend);
  const optional<Setting> list = requested_architectures(machine.request, vendor);
  const Inventory* inventory = inventory_of(machine.snapshot.inventories, vendor.backend.name);
  const Strings of_devices =
      inventory != nullptr ? vendor.architectures.parse_all(inventory->architectures()).names() : Strings();
  Architectures kept;
  Strings dropped;
  for (const Architecture& architecture : plan.build->architectures.all) {
    if (is_dropped(vendor, plan.build->toolkit, architecture) && !has(of_devices, architecture.name)) {
      dropped.push_back(vendor.architectures.readable(architecture));
    } else {
      kept.add(architecture);
    }
  }
  if (!list || dropped.empty() || kept.empty()) return;
  machine.request.architectures = Setting{list->name, join(vendor.architectures.spellings(kept), ";")};
  machine.snapshot.set_aside.push_back(
      format("{} from {}, which {} {} has dropped",
             {join(dropped), list->name, vendor.title, plan.build->toolkit.version.text}));
}

void set_aside_variables(const System& system, Project& project, Machine& machine) {
  const size_t count = machine.request.environment.size();
  for (const Vendor& vendor : vendors()) {
    for (const string& name : step_rules(vendor).cmake_variables) {
      const optional<Setting> setting = machine.request.from_environment({name});
      if (!setting || project.may_read(name)) continue;
      machine.request.environment.erase(name);
      machine.snapshot.set_aside.push_back(setting->text() + ", which this build does not read");
    }
  }
  if (machine.request.environment.size() < count) probe_again(system, machine);
}

void set_aside_framework(const System& system, Project& project, Machine& machine) {
  const Request& request = machine.request;
  if (machine.snapshot.torch.is_unknown() || request.torch || request.framework) return;
  const Probed<Demand> demand = demand_in(machine.snapshot);
  if (!demand.is_known() || request.needs_torch || request.needs_jax || project.may_use(demand->framework)) return;
  Machine other = machine;
  other.request.torch = Setting{"a project without " + demand->framework, "none"};
  probe_again(system, other);
  if (!is_served(other)) return;
  if (machine.snapshot.torch.is_known()) other.snapshot.unused_torch = demand->folder;
  other.snapshot.set_aside.push_back(format("{}, which this project does not use", {demand->title()}));
  machine = other;
}

}  // namespace

void set_aside_unused(const System& system, const Strings& command, Machine& machine) {
  if (!command.empty()) set_aside_dropped_architectures(machine);
  if (is_served(machine)) return;
  Project project(system, machine.request, command);
  if (!command.empty() && choose(machine).findings.failed()) set_aside_variables(system, project, machine);
  if (!is_served(machine)) set_aside_framework(system, project, machine);
}

}  // namespace accel
