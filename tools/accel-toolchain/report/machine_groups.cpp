#include "report/machine_groups.h"

#include <algorithm>

#include "base/quoting.h"
#include "extras/extras.h"
#include "vendors/needs.h"

namespace accel {
namespace {

constexpr const char* unknown_value = "unknown";
constexpr const char* no_value = "none";

string sorted_list(Strings words) {
  sort_naturally(words);
  return value_or(join(words), no_value);
}

template <class Value>
string value_of(const Probed<Value>& fact, string (*describe)(const Value&)) {
  if (fact.is_known()) return describe(*fact);
  return fact.is_absent() ? no_value : unknown_value;
}

string python_release(const Python& python) { return release_text(parse_version(python.version)); }

// Builds of one version, as from conda or from source, may be for different runtimes.
string torch_build(const Torch& torch) {
  string text = torch.version.text;
  for (const NamedVersions* list : {&torch.runtimes, &torch.plugins}) {
    for (const NamedVersion& part : *list) text += ", " + trim(format("{} {}", {part.name, text_of(part.version)}));
  }
  if (torch.cxx11_abi == false) text += ", old C++ ABI";
  return text;
}

void add_device_traits(const Inventory& inventory, Traits& traits) {
  if (inventory.devices.empty() && inventory.failures.empty() && !inventory.driver) return;
  Strings architectures;
  std::map<string, Integer> counts;
  for (const Device& device : inventory.devices) {
    add_once(architectures, device.architecture.value_or(unknown_value));
    ++counts[device.name.value_or("unknown model")];
  }
  if (inventory.is_unknown()) architectures = {unknown_value};
  Strings models;
  for (const auto& [model, count] : counts) models.push_back(format("{} x {}", {std::to_string(count), model}));
  const string driver = value_or(text_of(inventory.driver), text_of(inventory.api_version));
  if (!driver.empty()) traits.push_back({inventory.kind + " driver", driver});
  // Only for a vendor's own kind is there a build whose architectures matter.
  const bool is_built_for = vendor_for(Backend{inventory.kind}) != nullptr;
  if (is_built_for) traits.push_back({inventory.kind + " architectures", sorted_list(architectures)});
  traits.push_back({inventory.kind + " devices", sorted_list(models), !is_built_for});
}

void add_toolkit_traits(const VendorSnapshot& vendor, Traits& traits) {
  if (vendor.search.is_unknown()) return;
  Strings versions;
  for (const Installation& installation : vendor.search->installations) {
    if (installation.toolkit.is_known()) add_once(versions, installation.toolkit->version.text);
  }
  if (!versions.empty()) traits.push_back({vendor.backend.name + " toolkits", sorted_list(versions), false});
}

Traits traits_of(const Snapshot& snapshot) {
  const string platform = format("{} {}", {snapshot.platform.system, snapshot.platform.processor});
  Traits traits = {
      {"platform", snapshot.platform.processor.empty() ? unknown_value : platform},
      {"libc", value_or(text_of(snapshot.system.libc), no_value)},
      {"python", value_of(snapshot.python, python_release)},
      {"torch", value_of(snapshot.torch, torch_build)},
  };
  for (const Inventory& inventory : snapshot.inventories) {
    if (!is_api_kind(inventory.kind)) add_device_traits(inventory, traits);
  }
  for (const VendorSnapshot& vendor : snapshot.vendors) add_toolkit_traits(vendor, traits);
  traits.push_back({"os", snapshot.system.os.value_or(unknown_value), false});
  return traits;
}

// A file from `check` has only the devices that its verdict needed, which may be none.
bool devices_were_listed(const Snapshot& snapshot) {
  for (const Inventory& inventory : snapshot.inventories) {
    if (inventory.depth != Depth::files) return true;
  }
  return false;
}

bool is_known_enough(const Snapshot& snapshot) {
  if (snapshot.cut_short || snapshot.left_unknown || snapshot.torch.is_unknown() || !devices_were_listed(snapshot)) {
    return false;
  }
  for (const Inventory& inventory : snapshot.inventories) {
    if (!is_api_kind(inventory.kind) && inventory.is_unknown()) return false;
  }
  return true;
}

const Trait* trait_named(const Traits& traits, const string& name) {
  for (const Trait& trait : traits) {
    if (trait.name == name) return &trait;
  }
  return nullptr;
}

std::vector<Difference> differences_from(const Traits& usual, const Traits& own) {
  std::vector<Difference> differences;
  for (const Trait& trait : own) {
    const Trait* other = trait_named(usual, trait.name);
    const string value = other != nullptr ? other->value : no_value;
    if (value != trait.value) differences.push_back({trait, value});
  }
  for (const Trait& trait : usual) {
    if (trait_named(own, trait.name) != nullptr || trait.value == no_value) continue;
    differences.push_back({{trait.name, no_value, trait.affects_running}, trait.value});
  }
  return differences;
}

}  // namespace

bool MachineComparison::can_run_one_build() const {
  for (const MachineGroup& group : groups) {
    for (const Difference& difference : group.differences) {
      if (difference.trait.affects_running) return false;
    }
  }
  return unknown.empty() && unreadable.empty();
}

void MachineSorter::add(const string& name, const Snapshot& snapshot) {
  Traits traits = traits_of(snapshot);
  string key;
  for (const Trait& trait : traits) key += json_quoted(trait.name) + json_quoted(trait.value);
  MachineGroup& group = groups_[key];
  group.machines.push_back(name);
  group.traits = std::move(traits);
  if (!is_known_enough(snapshot)) unknown_.push_back(name);
  for (const Inventory& inventory : snapshot.inventories) {
    const Vendor* vendor = vendor_for(Backend{inventory.kind});
    for (const Device& device : inventory.devices) {
      const string architecture = device.architecture.value_or("");
      const bool can_be_built = vendor != nullptr && !vendor->architectures.parse_all({architecture}).empty();
      if (can_be_built) add_once(architectures_[inventory.kind], architecture);
    }
  }
}

MachineComparison MachineSorter::result() const {
  MachineComparison comparison;
  for (const auto& entry : groups_) {
    MachineGroup& group = comparison.groups.emplace_back(entry.second);
    sort_naturally(group.machines);
    comparison.machines += group.machines.size();
  }
  std::sort(comparison.groups.begin(), comparison.groups.end(), [](const MachineGroup& one, const MachineGroup& other) {
    if (one.machines.size() != other.machines.size()) return one.machines.size() > other.machines.size();
    return one.machines[0] < other.machines[0];
  });
  for (MachineGroup& group : comparison.groups) {
    group.differences = differences_from(comparison.groups[0].traits, group.traits);
  }

  for (auto [backend, names] : architectures_) {
    const ArchitectureRules& rules = vendor_for(Backend{backend})->architectures;
    sort_naturally(names);
    if (rules.check(rules.parse_all(names)).failed()) {
      comparison.backends_without_one_build.push_back(backend);
    } else {
      comparison.architectures[backend] = join(names, ";");
    }
  }
  comparison.unknown = unknown_;
  sort_naturally(comparison.unknown);
  return comparison;
}

}  // namespace accel
