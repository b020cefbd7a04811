// The report's content. Its text is drawn from this.
#include "report/report.h"

#include "extras/extras.h"
#include "output/full/for_programs.h"
#include "output/verdict.h"

namespace accel {
namespace {

Json device_groups_json(const Inventories& inventories) {
  Json groups = Json::array();
  for (const Inventory& inventory : inventories) {
    if (is_api_kind(inventory.kind)) continue;
    Strings grouped;
    for (const Device& device : inventory.devices) {
      if (has(grouped, device.id)) continue;
      Strings ids;
      for (const Device& other : inventory.devices) {
        if (other.name == device.name && other.architecture == device.architecture) ids.push_back(other.id);
      }
      append(grouped, ids);
      Json group;
      group.set("kind", inventory.kind).set("ids", ids).set("name", device.name);
      groups.push(group.set("architecture", device.architecture));
    }
  }
  return groups;
}

Json drivers_json(const Inventories& inventories) {
  Json drivers = Json::array();
  for (const Inventory& inventory : inventories) {
    if (!inventory.driver && !inventory.api_version) continue;
    drivers.push(
        Json().set("kind", inventory.kind).set("version", inventory.driver).set("api_version", inventory.api_version));
  }
  return drivers;
}

Json topology_json(const Inventories& inventories) {
  StringMap tables;
  for (const Inventory& inventory : inventories) {
    if (inventory.topology) tables[inventory.kind] = *inventory.topology;
  }
  return Json::object(tables);
}

Json python_json(const Snapshot& snapshot) {
  if (!snapshot.interpreter) return {};
  const Json version = snapshot.python.is_known() ? Json(snapshot.python->version) : Json();
  return Json().set("executable", snapshot.interpreter).set("version", version);
}

Json packages_json(const StringMap& versions) {
  Json json = Json::object();
  for (const auto& [name, version] : versions) json.set(name, non_empty(version));
  return json;
}

Json system_json(const Snapshot& snapshot) {
  const SystemDetails& system = snapshot.system;
  Json json;
  json.set("cpu", system.cpu).set("hypervisor", system.hypervisor).set("kernel", system.kernel);
  json.set("machine", non_empty(snapshot.platform.processor));
  return json.set("open_file_limit", system.open_file_limit).set("os", system.os);
}

}  // namespace

Json report_json(const Machine& machine, const Plan& plan) {
  const Snapshot& snapshot = machine.snapshot;
  Json report = verdict_json(plan);
  report.set("python", python_json(snapshot));
  report.set("drivers", drivers_json(snapshot.inventories));
  report.set("device_groups", device_groups_json(snapshot.inventories));
  report.set("devices", accelerators_json(snapshot.inventories));
  report.set("apis", api_devices_json(snapshot.inventories));
  report.set("topology", topology_json(snapshot.inventories));
  report.set("packages", packages_json(snapshot.packages));
  report.set("environment", Json::object(machine.request.environment));
  return report.set("system", system_json(snapshot));
}

}  // namespace accel
