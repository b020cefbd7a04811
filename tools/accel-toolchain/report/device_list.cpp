#include "report/report.h"

#include "extras/extras.h"
#include "output/findings_text.h"

namespace accel {
namespace {

Json device_json(const Inventory& inventory, const Device& device) {
  Json json;
  json.set("kind", inventory.kind).set("id", device.id).set("name", device.name);
  if (is_api_kind(inventory.kind)) return json.set("gpu", Json::boolean(device.is_gpu));
  return json.set("architecture", device.architecture)
      .set("uuid", device.uuid)
      .set("memory_mib", Json::number(device.memory_mib));
}

Json devices_json(const Inventories& inventories, bool of_apis) {
  Json list = Json::array();
  for (const Inventory& inventory : inventories) {
    if (is_api_kind(inventory.kind) != of_apis) continue;
    for (const Device& device : inventory.devices) list.push(device_json(inventory, device));
  }
  return list;
}

}  // namespace

Json accelerators_json(const Inventories& inventories) { return devices_json(inventories, false); }

Json api_devices_json(const Inventories& inventories) { return devices_json(inventories, true); }

string devices_text(const Inventories& inventories) {
  Rows accelerators;
  Rows apis;
  bool is_unknown = false;
  for (const Inventory& inventory : inventories) {
    is_unknown = is_unknown || (inventory.is_unknown() && !is_api_kind(inventory.kind));
    Rows& rows = is_api_kind(inventory.kind) ? apis : accelerators;
    for (const Device& device : inventory.devices) {
      const string memory = device.memory_mib ? std::to_string(*device.memory_mib) + " MiB" : "";
      rows.push_back({format("{}:{}", {inventory.kind, device.id}), device.name.value_or("unknown model"),
                      device.architecture.value_or(""), memory, device.uuid.value_or("")});
    }
  }
  string text = columns_text(accelerators, "");
  if (accelerators.empty()) text = is_unknown ? "the accelerators are unknown\n" : "cpu (no accelerator is visible)\n";
  if (!apis.empty()) text += "Through APIs:\n" + columns_text(apis, "  ");
  return text;
}

}  // namespace accel
