#include "binaries/installed_set.h"

#include <algorithm>

#include "base/full/requirement.h"
#include "probe/full/packages.h"
#include "vendors/registry.h"

namespace accel {

InstalledSet::InstalledSet(const System& system, const Snapshot& snapshot)
    : marker_variables_(marker_variables(*snapshot.python, snapshot.platform)) {
  Probe probe(system);
  for (const auto& entry : installed_packages(probe, snapshot.python->module_path)) {
    Distribution& package = all_[entry.first] = {entry.first};
    package.unknown = unanswered_in([&] {
      package = read_metadata(probe, entry.second);
      add_files(probe.platform, recorded_files(probe, entry.second).value_or(Paths()), package);
    });
  }
}

const Distribution* InstalledSet::find(string_view name) const {
  const auto found = all_.find(package_key(name));
  return found == all_.end() ? nullptr : &found->second;
}

const Distribution* InstalledSet::owner_of(const Path& library) const {
  for (const auto& entry : all_) {
    if (has(entry.second.libraries, library)) return &entry.second;
  }
  return nullptr;
}

Required InstalledSet::required_by(const Distribution& package) const {
  Required required;
  std::vector<Requirement> waiting = requirements_that_hold(package.requirements, {}, marker_variables_);
  Strings followed;
  for (size_t at = 0; at < waiting.size(); ++at) {
    const Requirement requirement = waiting[at];
    const string key = package_key(requirement.name);
    if (key == "torch" || asks_index_for_us(key) || has(followed, requirement.text())) continue;
    followed.push_back(requirement.text());
    const Distribution* found = find(key);
    if (found == nullptr || !requirement.admits(found->version.value_or(""))) {
      required.unmet.push_back(requirement.text());
    }
    if (found == nullptr) continue;
    Distributions& installed = required.installed;
    if (std::find(installed.begin(), installed.end(), found) == installed.end()) installed.push_back(found);
    for (const Requirement& next : requirements_that_hold(found->requirements, requirement.extras, marker_variables_)) {
      waiting.push_back(next);
    }
  }
  return required;
}

Path first_site(const Python& python) {
  for (const Path& folder : python.module_path) {
    if (ends_with(folder, "-packages") && is_within(folder, python.prefix)) return folder;
  }
  return {};
}

// Others with such a name have a module for Python.
bool is_vendors_wheel(const Distribution& package) {
  for (const Path& file : package.libraries) {
    if (contains(file, ".cpython-") || contains(file, ".abi3.")) return false;
  }
  return has_vendors_name(package.name);
}

bool has_vendors_name(string_view package) {
  for (const Vendor& vendor : vendors()) {
    for (const string& start : vendor.loading.wheel_names) {
      if (starts_with(package_key(package), start)) return true;
    }
  }
  return false;
}

}  // namespace accel
