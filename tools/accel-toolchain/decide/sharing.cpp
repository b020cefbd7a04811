#include "decide/sharing.h"

#include <algorithm>

#include "base/errors.h"

namespace accel {
namespace {

string named_kind(const Capabilities& capabilities) {
  for (const Capability& capability : capabilities) {
    if (needs_accelerator(capability) && capability.kinds.size() == 1) return capability.kinds[0];
  }
  return {};
}

}  // namespace

bool needs_accelerator(const Capability& capability) {
  return !capability.kinds.empty() && !has(api_kinds(), capability.kinds[0]);
}

void narrow_to_one_kind(Capabilities& capabilities) {
  const string kind = named_kind(capabilities);
  for (Capability& capability : capabilities) {
    if (!kind.empty() && capability.kinds.size() > 1) capability.kinds = {kind};
  }
}

Placement place_test(const Capabilities& capabilities, size_t gpus, const Abilities& abilities) {
  Placement placement;
  placement.count = gpus;
  const string kind = named_kind(capabilities);
  for (const Capability& capability : capabilities) {
    if (!needs_accelerator(capability)) continue;
    if (gpus == 0) {
      placement.count =
          std::max(placement.count, capability.name == "gpus" ? static_cast<size_t>(number(capability.argument)) : 1);
    }
  }
  for (const Inventory& inventory : abilities.inventories) {
    if (placement.count == 0 || has(api_kinds(), inventory.kind) || (!kind.empty() && kind != inventory.kind)) continue;
    placement.suitable.clear();
    for (size_t at = 0; at < inventory.devices.size(); ++at) {
      bool suits = true;
      for (const Capability& capability : capabilities) {
        if (is_about_each_device(capability) && has(capability.kinds, inventory.kind)) {
          suits = suits && device_suits(capability, inventory.devices[at]);
        }
      }
      if (suits) placement.suitable.push_back(at);
    }
    if (placement.suitable.size() < placement.count) continue;
    placement.inventory = &inventory;
    break;
  }
  return placement;
}

Positions usable_positions(const Placement& placement, const Table& environment) {
  const long groups = number(get(environment, "CTEST_RESOURCE_GROUP_COUNT"));
  Positions positions;
  for (const size_t position : placement.suitable) {
    bool allocated = groups <= 0;
    for (long group = 0; group < groups && group < 4096; ++group) {
      const string variable =
          fill("CTEST_RESOURCE_GROUP_{}_{}", {std::to_string(group), upper(placement.inventory->kind)});
      allocated = allocated || starts_with(get(environment, variable), fill("id:{},", {std::to_string(position)}));
    }
    if (allocated && positions.size() < placement.count) positions.push_back(position);
  }
  if (positions.size() == placement.count) return positions;
  throw Failure(
      fill("CTest gave this test {} of the {} {} devices that it needs; run ctest without a resource file of your own",
           {std::to_string(positions.size()), std::to_string(placement.count), placement.inventory->kind}));
}

// CTest may put two groups of one test on one device, so each of several takes more than half of its slots.
string resource_groups(const Placement& placement, long percent) {
  const size_t present = placement.inventory->devices.size();
  // CTest cannot tell devices apart, so a test that suits only some of them reserves its share of all.
  const size_t groups = placement.suitable.size() < present ? present : placement.count;
  return fill("{},{}:{}", {std::to_string(groups), placement.inventory->kind,
                           std::to_string(groups > 1 && percent <= 50 ? 51 : percent)});
}

Positions select_devices(const Inventory& inventory, const Words& ids) {
  Words visible;
  for (const Device& device : inventory.devices) visible.push_back(device.id);
  Positions positions;
  for (const string& id : ids.empty() || ids[0] == "all" ? visible : ids) {
    size_t at = 0;
    while (at < visible.size() && visible[at] != id && inventory.devices[at].uuid != id &&
           inventory.devices[at].mask_entry != id) {
      ++at;
    }
    if (at == visible.size()) {
      throw Failure(fill("{} device {} is not visible{}; select among {}",
                         {inventory.kind, id, inventory.hidden_by.empty() ? "" : " under " + inventory.hidden_by,
                          either(join(visible, ","), "none")}));
    }
    if (std::find(positions.begin(), positions.end(), at) != positions.end()) {
      throw UsageError(fill("device {} is selected twice", {id}));
    }
    positions.push_back(at);
  }
  return positions;
}

Table worker_environment(const Inventory& inventory, Positions positions, const Table& environment) {
  if (inventory.mask_must_ascend) std::sort(positions.begin(), positions.end());
  Words entries;
  Words numbers;
  for (const size_t position : positions) {
    numbers.push_back(std::to_string(inventory.mask.empty() ? position : numbers.size()));
    entries.push_back(inventory.devices[position].mask_entry);
  }
  Table variables = {{inventory.worker_flag, join(numbers, ",")}};
  if (!inventory.mask.empty()) variables[inventory.mask] = join(entries, ",");
  const string custom = unquote(get(environment, "PADDLE_XCCL_BACKEND"));
  if (lower(custom) == inventory.kind) {
    variables["PADDLE_DISTRI_BACKEND"] = "xccl";
    variables["PADDLE_XCCL_BACKEND"] = custom;
  }
  return variables;
}

}  // namespace accel
