#include "binaries/health_probe.h"

#include "binaries/torch_import.h"
#include "probe/full/packages.h"
#include "vendors/registry.h"

namespace accel {
namespace {

// The files that come from LD_LIBRARY_PATH, and that torch would take from its own environment without it.
Paths shadowing_files(LibrarySearch& search, const Machine& machine, const ProcessImage& process, bool has_failed) {
  const Snapshot& snapshot = machine.snapshot;
  const Paths folders = library_path(machine);
  if (folders.empty()) return {};
  Probe probe(search.system);
  ProcessImage clean = start_python(search, {});
  if (import_torch(search.system, snapshot, clean)) return {};

  const StringMap loaded = process.files();
  const Path site = probe.real_path(parent(snapshot.torch->folder));
  Paths files;
  for (const auto& [name, own] : clean.files()) {
    const Binary* rival = search.find_in(folders, name);
    const Path real = probe.real_path(own);
    if (rival == nullptr || probe.real_path(rival->path) == real) continue;
    const bool is_torchs = is_within(real, snapshot.torch->conda_prefix.value_or(site));
    if (has_failed || (is_torchs && get(loaded, name) == rival->path)) files.push_back(rival->path);
  }
  return files;
}

// Where taking out one folder is enough, the others are left alone.
Paths those_that_break_torch(LibrarySearch& search, const Machine& machine, const Paths& files) {
  const Paths folders = library_path(machine);
  for (const Path& culprit : folders) {
    Paths others;
    for (const Path& folder : folders) {
      if (folder != culprit) others.push_back(folder);
    }
    Paths inside;
    for (const Path& file : files) {
      if (parent(file) == culprit) inside.push_back(file);
    }
    if (inside.empty()) continue;
    ProcessImage process = start_python(search, others);
    if (!import_torch(search.system, machine.snapshot, process)) return inside;
  }
  return files;
}

optional<Path> find_driver_stub(const System& system, ProcessImage& process) {
  for (const Vendor& vendor : vendors()) {
    const Binary* driver =
        vendor.loading.driver_libraries.empty() ? nullptr : process.find(vendor.loading.driver_libraries[0]);
    if (driver != nullptr && base_name(parent(Probe(system).real_path(driver->path))) == "stubs") return driver->path;
  }
  return {};
}

// The wheel's name ends in it, as in -cu12, or its libraries lie in a folder such as cu13.
optional<Integer> major_of_wheel(const Vendor& vendor, const Distribution& wheel) {
  Strings words = {split(wheel.name, "-_").back()};
  if (!wheel.libraries.empty()) words.push_back(base_name(parent(wheel.libraries[0], 2)));
  for (string word : words) {
    if (remove_prefix(word, vendor.label) && parse_number(word)) return parse_number(word);
  }
  return {};
}

Strings wheels_of_other_majors(const Snapshot& snapshot, const std::vector<Distribution>& wheels) {
  const Vendor* vendor = vendor_of(snapshot.torch);
  const optional<Version> release = vendor != nullptr ? demand_of(snapshot.torch)->release : std::nullopt;
  Strings names;
  for (const Distribution& wheel : wheels) {
    const optional<Integer> major = release ? major_of_wheel(*vendor, wheel) : std::nullopt;
    if (major && *major != release->major && !wheel.libraries.empty()) names.push_back(wheel.name);
  }
  return names;
}

Strings users_of(Probe& probe, const StringMap& installed, const Strings& wheels) {
  Strings users;
  for (const auto& [name, folder] : wheels.empty() ? StringMap() : installed) {
    const Distribution package = read_metadata(probe, folder);
    for (const string& wheel : wheels) {
      if (!is_vendors_wheel(name) && package.requires_package(wheel)) add_once(users, package.name);
    }
  }
  return users;
}

// One file for each pair of packages.
std::vector<SharedFile> find_shared_files(const std::vector<Distribution>& packages, const Strings& dispensable) {
  StringMap owners;
  Strings pairs;
  std::vector<SharedFile> shared;
  for (const Distribution& package : packages) {
    for (const Path& file : package.libraries) {
      const string owner = owners.emplace(file, package.pinned()).first->second;
      if (owner == package.pinned() || has(pairs, owner + package.name)) continue;
      pairs.push_back(owner + package.name);
      shared.push_back({file, owner, package.pinned()});
      if (has(dispensable, before(owner, "=="))) std::swap(shared.back().kept, shared.back().other);
    }
  }
  return shared;
}

}  // namespace

bool is_vendors_wheel(string_view name) {
  for (const Vendor& vendor : vendors()) {
    for (const string& start : vendor.loading.wheel_names) {
      if (starts_with(package_key(name), start)) return true;
    }
  }
  return false;
}

Health probe_health(LibrarySearch& search, const Machine& machine, ProcessImage& process,
                    std::vector<Distribution> packages) {
  const Snapshot& snapshot = machine.snapshot;
  Probe probe(search.system);
  Health health;
  health.torch_failure = import_torch(search.system, snapshot, process);
  health.shadowing_files = shadowing_files(search, machine, process, health.torch_failure.has_value());
  if (health.torch_failure) health.shadowing_files = those_that_break_torch(search, machine, health.shadowing_files);
  health.driver_stub = find_driver_stub(search.system, process);

  const StringMap installed = installed_packages(probe, snapshot.python->module_path);
  Paths folders;
  for (const auto& [name, folder] : installed) {
    if (is_vendors_wheel(name)) folders.push_back(folder);
  }
  FileLists lists = list_files(probe, snapshot, folders, Searched::version_files);
  std::vector<Distribution> wheels;
  for (const Path& folder : folders) {
    add_files(probe.platform, *lists[folder], wheels.emplace_back(read_metadata(probe, folder)));
    packages.push_back(wheels.back());
  }
  health.other_majors_wheels = wheels_of_other_majors(snapshot, wheels);
  health.their_users = users_of(probe, installed, health.other_majors_wheels);
  health.shared_files = find_shared_files(packages, health.other_majors_wheels);
  return health;
}

void add_health(const System& system, Machine& machine) {
  if (!machine.snapshot.torch.is_known() || !machine.snapshot.python.is_known()) return;
  Health health;
  health.unknown = unanswered_in([&] {
    LibrarySearch search(system, python_program(system, machine.snapshot));
    ProcessImage process = start_python(search, library_path(machine));
    health = probe_health(search, machine, process);
  });
  machine.snapshot.health = health;
}

}  // namespace accel
