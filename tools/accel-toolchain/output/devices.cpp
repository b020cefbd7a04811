#include "output/devices.h"

#include "output/verdict.h"

namespace accel {

Json devices_json(const Inventories& inventories, bool of_apis) {
  Json list = Json::array();
  for (const Inventory& inventory : inventories) {
    if (has(api_kinds(), inventory.kind) != of_apis) continue;
    for (const Device& device : inventory.devices) {
      Json json;
      json.set("kind", inventory.kind).set("id", device.id).set("name", device.name);
      if (of_apis) {
        json.set("gpu", Json::literal(device.is_gpu ? "true" : "false"));
      } else {
        json.set("architecture", device.architecture).set("uuid", device.uuid);
        const long memory = number(device.memory_mib);
        json.set("memory_mib", Json::literal(memory < 0 ? "" : std::to_string(memory)));
      }
      list.push(json);
    }
  }
  return list;
}

string devices_text(const Inventories& inventories) {
  std::vector<Words> accelerators;
  std::vector<Words> apis;
  for (const Inventory& inventory : inventories) {
    for (const Device& device : inventory.devices) {
      (has(api_kinds(), inventory.kind) ? apis : accelerators)
          .push_back({fill("{}:{}", {inventory.kind, device.id}), either(device.name, "unknown model"),
                      device.architecture, device.memory_mib.empty() ? "" : device.memory_mib + " MiB", device.uuid});
    }
  }
  return (accelerators.empty() ? "cpu (no accelerator is visible)\n" : columns_text(accelerators, "")) +
         (apis.empty() ? "" : "Through APIs:\n" + columns_text(apis, "  "));
}

string ctest_resources(const Inventories& inventories) {
  Json types = Table();
  for (const Inventory& inventory : inventories) {
    if (inventory.devices.empty() || has(api_kinds(), inventory.kind)) continue;
    Json devices = Json::array();
    for (size_t at = 0; at < inventory.devices.size(); ++at) {
      devices.push(Json().set("id", std::to_string(at)).set("slots", Json::literal("100")));
    }
    types.set(inventory.kind, devices);
  }
  Json local = Json::array();
  local.push(types);
  return Json()
             .set("version", Json().set("major", Json::literal("1")).set("minor", Json::literal("0")))
             .set("local", local)
             .dump() +
         "\n";
}

}  // namespace accel
