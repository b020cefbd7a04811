// Visibility masks. The grammar is shared; what each runtime makes of odd entries is not.
#include "probe/device_tools.h"

namespace accel {
namespace {

// The start of a UUID must fit one device alone.
optional<size_t> position_by_uuid(const string& start, const Devices& devices) {
  optional<size_t> found;
  for (size_t at = 0; at < devices.size(); ++at) {
    if (!starts_with(lower(devices[at].uuid.value_or("")), lower(start))) continue;
    if (found) return {};
    found = at;
  }
  return found;
}

optional<size_t> position_of(const string& entry, const Devices& devices, size_t numbered, const MaskRules& rules) {
  for (const string& prefix : rules.uuid_prefixes) {
    if (starts_with(entry, prefix) && entry != prefix) return position_by_uuid(entry, devices);
  }
  const optional<Integer> number = parse_number(entry);
  if (!number || (!rules.takes_loose_numbers && std::to_string(*number) != entry)) return {};
  const auto position = static_cast<size_t>(*number);
  if (position >= numbered || position >= devices.size()) return {};
  return position;
}

}  // namespace

MaskRules common_mask_rules() {
  MaskRules rules;
  rules.takes_loose_numbers = true;
  rules.takes_all = true;
  return rules;
}

Devices masked(const Devices& devices, size_t numbered, string_view value, const MaskRules& rules) {
  if (rules.takes_all && trim(value) == "all") return devices;
  Devices visible;
  Strings taken;
  size_t previous = 0;
  for (const string& field : fields(value, ',')) {
    const string entry = rules.takes_loose_numbers ? trim(field) : field;
    const optional<size_t> position = position_of(entry, devices, numbered, rules);
    if (!position || (rules.ascending_only && *position < previous)) break;
    if (has(taken, std::to_string(*position))) {
      if (rules.repeat == MaskRules::Repeat::is_skipped) continue;
      if (rules.repeat == MaskRules::Repeat::hides_all) visible.clear();
      break;
    }
    previous = *position;
    taken.push_back(std::to_string(*position));
    visible.push_back(devices[*position]);
    visible.back().mask_entry = entry;
  }
  return visible;
}

void apply_mask(const Probe& probe, const Strings& variables, const MaskRules& rules, Inventory& inventory,
                optional<size_t> numbered) {
  Devices& devices = inventory.devices;
  const size_t present = numbered.value_or(devices.size());
  for (size_t at = 0; at < devices.size(); ++at) {
    devices[at].mask_entry = at < present ? std::to_string(at) : devices[at].uuid.value_or("");
  }
  for (const string& variable : variables) {
    const optional<string> value = probe.variable(variable);
    if (!value) continue;
    devices = masked(devices, present, *value, rules);
    if (devices.size() < present) inventory.hidden_by = format("{}='{}'", {variable, *value});
    return;
  }
  while (devices.size() > present) devices.pop_back();
}

}  // namespace accel
