// Confining a test or a launcher's worker to some of the devices.
#include "testing/placement.h"

#include <algorithm>

#include "base/errors.h"
#include "choose/choose.h"

namespace accel {
namespace {

bool is_processor(const Inventory& inventory) { return inventory.kind == Backend::cpu().name; }

size_t position_of(const Inventory& inventory, const string& id) {
  Strings visible;
  for (const Device& device : inventory.devices) {
    if (device.id == id || device.uuid == id || device.mask_entry == id) return visible.size();
    visible.push_back(device.id);
  }
  const string mask = inventory.hidden_by ? " under " + *inventory.hidden_by : "";
  throw Failure(format("{} device {} is not visible{}; select among {}",
                       {inventory.kind, id, mask, value_or(join(visible, ","), "none")}));
}

}  // namespace

Inventory launcher_inventory(const Inventories& inventories, bool kind_is_named) {
  for (const Inventory& inventory : inventories) {
    if (!inventory.devices.empty() || kind_is_named) return inventory;
  }
  for (const Inventory& inventory : inventories) {
    if (inventory.is_unknown()) throw Failure(format("no device can be selected: {}", {inventory.failures[0].message}));
  }
  Inventory processor{Backend::cpu().name};
  processor.devices.push_back({"0"});
  return processor;
}

Positions select_devices(const Inventory& inventory, const Strings& ids) {
  Positions positions;
  if (ids.empty() || ids[0] == "all") {
    for (size_t at = 0; at < inventory.devices.size(); ++at) positions.push_back(at);
    return positions;
  }
  if (is_processor(inventory)) throw Failure(format("device {} is not visible, nor is any accelerator", {ids[0]}));
  for (const string& id : ids) {
    const size_t position = position_of(inventory, id);
    if (std::count(positions.begin(), positions.end(), position) > 0) {
      throw UsageError(format("device {} is selected twice", {id}));
    }
    positions.push_back(position);
  }
  return positions;
}

StringMap worker_environment(const Inventory& inventory, Positions positions, const StringMap& environment) {
  DeviceKind kind = describe_kind(inventory.kind);
  if (is_processor(inventory)) kind.mask.reset();
  if (kind.mask_must_be_sorted) std::sort(positions.begin(), positions.end());
  Strings entries;
  Strings numbers;
  for (const size_t position : positions) {
    // Under a mask, the worker numbers its devices afresh.
    numbers.push_back(std::to_string(kind.mask ? numbers.size() : position));
    entries.push_back(inventory.devices[position].mask_entry);
  }
  StringMap variables = {{format("FLAGS_selected_{}s", {kind.paddle_name}), join(numbers, ",")}};
  if (kind.mask) variables[*kind.mask] = kind.mask_value(entries);
  const string custom = unquote(get(environment, "PADDLE_XCCL_BACKEND"));
  if (lower(custom) == inventory.kind) {
    variables["PADDLE_DISTRI_BACKEND"] = "xccl";
    variables["PADDLE_XCCL_BACKEND"] = custom;
  }
  return variables;
}

}  // namespace accel
