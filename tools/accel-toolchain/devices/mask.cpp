#include "devices/mask.h"

#include <algorithm>

#include "host/environment.h"

namespace accel {
namespace {

// The position that an entry names, or -1.
long position_of(const string& entry, const Devices& devices, size_t numbered, const MaskRules& rules) {
  if (rules.takes_uuids && (starts_with(entry, "GPU-") || starts_with(entry, "MIG-"))) {
    long found = -1;
    for (size_t at = 0; at < devices.size(); ++at) {
      if (entry.size() == 4 || !starts_with(lower(devices[at].uuid), lower(entry))) continue;
      if (found >= 0) return -1;
      found = static_cast<long>(at);
    }
    return found;
  }
  const long position = number(entry);
  if (!rules.takes_loose_numbers && std::to_string(position) != entry) return -1;
  return position < static_cast<long>(std::min(numbered, devices.size())) ? position : -1;
}

}  // namespace

Devices masked(const Devices& devices, size_t numbered, View value, const MaskRules& rules) {
  if (rules.takes_all && trim(value) == "all") return devices;
  Devices visible;
  std::vector<long> taken;
  for (const string& field : fields(value, ',')) {
    const string entry = rules.takes_loose_numbers ? trim(field) : field;
    const long position = position_of(entry, devices, numbered, rules);
    if (position < 0 || (rules.ascending_only && !taken.empty() && position < taken.back())) break;
    if (std::find(taken.begin(), taken.end(), position) != taken.end()) {
      if (rules.repeat == MaskRules::Repeat::is_skipped) continue;
      if (rules.repeat == MaskRules::Repeat::hides_all) visible.clear();
      break;
    }
    taken.push_back(position);
    visible.push_back(devices[static_cast<size_t>(position)]);
    visible.back().mask_entry = entry;
  }
  return visible;
}

void apply_mask(Inventory& inventory, const Words& variables, const MaskRules& rules, size_t numbered) {
  Devices& devices = inventory.devices;
  inventory.mask_must_ascend = rules.ascending_only;
  for (size_t at = 0; at < devices.size(); ++at) {
    devices[at].mask_entry = at < numbered ? std::to_string(at) : devices[at].uuid;
  }
  const size_t present = std::min(numbered, devices.size());
  for (const string& variable : variables) {
    if (host::environment().count(variable) == 0) continue;
    const string& value = get(host::environment(), variable);
    devices = masked(devices, numbered, value, rules);
    if (devices.size() < present) inventory.hidden_by = fill("{}='{}'", {variable, value});
    return;
  }
  devices.resize(present);
}

}  // namespace accel
