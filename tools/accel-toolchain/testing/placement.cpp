#include "testing/placement.h"

#include <algorithm>

#include "base/errors.h"
#include "base/json.h"
#include "base/limits.h"

namespace accel {
namespace {

bool is_about_accelerators(const Capability& capability) {
  return !capability.kinds.empty() && !is_api_kind(capability.kinds[0]);
}

optional<string> named_kind(const Capabilities& capabilities) {
  for (const Capability& capability : capabilities) {
    if (is_about_accelerators(capability) && capability.kinds.size() == 1) return capability.kinds[0];
  }
  return {};
}

size_t devices_needed(const Capabilities& capabilities) {
  Integer count = 0;
  for (const Capability& capability : capabilities) {
    if (!is_about_accelerators(capability)) continue;
    const bool is_count = capability.subject == Capability::Subject::gpu_count;
    count = std::max(count, is_count ? parse_number(capability.argument.text).value_or(1) : 1);
  }
  return static_cast<size_t>(count);
}

Positions suitable_devices(const Capabilities& capabilities, const Inventory& inventory) {
  Positions positions;
  for (size_t at = 0; at < inventory.devices.size(); ++at) {
    bool suits = true;
    for (const Capability& capability : capabilities) {
      if (!capability.is_about_each_device() || !has(capability.kinds, inventory.kind)) continue;
      suits = suits && capability.rule->suits(capability.argument, inventory.devices[at]);
    }
    if (suits) positions.push_back(at);
  }
  return positions;
}

// CTest sets variables such as:  CTEST_RESOURCE_GROUP_0_<KIND>=id:1,slots:100
bool is_allocated(const string& kind, size_t position, const StringMap& environment) {
  const auto groups = static_cast<size_t>(parse_number(get(environment, "CTEST_RESOURCE_GROUP_COUNT")).value_or(0));
  for (size_t group = 0; group < std::min(groups, limits::list_entries); ++group) {
    const string variable = format("CTEST_RESOURCE_GROUP_{}_{}", {std::to_string(group), upper(kind)});
    if (starts_with(get(environment, variable), format("id:{},", {std::to_string(position)}))) return true;
  }
  return groups == 0;
}

}  // namespace

bool needs_accelerator(const Capabilities& capabilities) { return devices_needed(capabilities) > 0; }

void narrow_to_one_kind(Capabilities& capabilities) {
  const optional<string> kind = named_kind(capabilities);
  for (Capability& capability : capabilities) {
    if (kind && capability.kinds.size() > 1) capability.kinds = {*kind};
  }
}

Placement place_test(const Capabilities& capabilities, size_t gpus, const TestMachine& machine) {
  Placement placement;
  placement.count = gpus > 0 ? gpus : devices_needed(capabilities);
  if (placement.count == 0) return placement;
  const optional<string> kind = named_kind(capabilities);
  for (const Inventory& inventory : machine.inventories) {
    if (is_api_kind(inventory.kind) || (kind && *kind != inventory.kind)) continue;
    placement.suitable = suitable_devices(capabilities, inventory);
    if (placement.suitable.size() < placement.count) continue;
    placement.inventory = &inventory;
    break;
  }
  return placement;
}

string resource_groups(const Placement& placement, Integer percent) {
  const size_t present = placement.inventory->devices.size();
  // CTest cannot tell devices apart, so a test that suits only some of them reserves its share of all.
  const size_t groups = placement.suitable.size() < present ? present : placement.count;
  // CTest may put two groups of one test on one device, so each of several takes more than half of its slots.
  const Integer slots = groups > 1 ? std::max(percent, Integer{51}) : percent;
  return format("{},{}:{}", {std::to_string(groups), placement.inventory->kind, std::to_string(slots)});
}

string ctest_resources(const Inventories& inventories) {
  Json kinds = Json::object();
  for (const Inventory& inventory : inventories) {
    if (inventory.devices.empty() || is_api_kind(inventory.kind)) continue;
    Json devices = Json::array();
    for (size_t at = 0; at < inventory.devices.size(); ++at) {
      devices.push(Json().set("id", std::to_string(at)).set("slots", Json::number(100)));
    }
    kinds.set(inventory.kind, devices);
  }
  Json local = Json::array();
  local.push(kinds);
  const Json version = Json().set("major", Json::number(1)).set("minor", Json::number(0));
  return write_json(Json().set("version", version).set("local", local));
}

Positions usable_positions(const Placement& placement, const StringMap& environment) {
  const string& kind = placement.inventory->kind;
  Positions positions;
  for (const size_t position : placement.suitable) {
    if (positions.size() < placement.count && is_allocated(kind, position, environment)) positions.push_back(position);
  }
  if (positions.size() == placement.count) return positions;
  throw Failure(format(
      "CTest gave this test {} of the {} {} devices that it needs; run ctest without a resource file of your own",
      {std::to_string(positions.size()), std::to_string(placement.count), kind}));
}

}  // namespace accel
