#include "binaries/health_probe.h"

#include <algorithm>

#include "binaries/library_leads.h"
#include "binaries/opened_names.h"
#include "binaries/torch_import.h"
#include "extras/extras.h"
#include "probe/full/packages.h"

namespace accel {
namespace {

Paths library_path(const Machine& machine) {
  Paths folders;
  for (const Path& entry : machine.snapshot.platform.split_paths(get(machine.request.environment, "LD_LIBRARY_PATH"))) {
    add_once(folders, parent(entry + "/file"));
  }
  return folders;
}

// The files that come from LD_LIBRARY_PATH, and that torch would take from its own environment without it.
Paths shadowing_files(Loader& loader, const Machine& machine, const ProcessImage& process, bool has_failed) {
  const Snapshot& snapshot = machine.snapshot;
  const Paths folders = library_path(machine);
  if (folders.empty() || !snapshot.torch.is_known()) return {};
  Probe probe = Probe(loader.system).skipping_closed();
  bool gives_any = has_failed;
  for (const auto& entry : process.loaded) gives_any = gives_any || has(folders, parent(entry.second));
  ProcessImage clean = loader.start_python("");
  if (!gives_any || import_torch(loader, snapshot, clean)) return {};

  const Path site = probe.real_path(parent(snapshot.torch->folder));
  Paths files;
  for (const auto& [name, own] : clean.loaded) {
    const optional<Path> rival = probe.find_path_in(folders, {name});
    const Path real = probe.real_path(own);
    if (!rival || probe.real_path(*rival) == real) continue;
    const bool is_torchs = is_within(real, snapshot.torch->conda_prefix.value_or(site));
    if (has_failed || (is_torchs && get(process.loaded, name) == *rival)) files.push_back(*rival);
  }
  return files;
}

// Where taking out one folder is enough, the others are left alone.
Paths those_that_break_torch(Loader& loader, const Machine& machine, const Paths& files) {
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
    ProcessImage process = loader.start_python(join(others, ":"));
    if (!import_torch(loader, machine.snapshot, process)) return inside;
  }
  return files;
}

optional<Path> find_driver_stub(Loader& loader, const ProcessImage& process) {
  Strings drivers;
  for (const Vendor& vendor : vendors()) {
    if (!vendor.loading.driver_libraries.empty()) drivers.push_back(vendor.loading.driver_libraries[0]);
  }
  for (const auto& [name, file] : loader.find(drivers, process)) {
    if (base_name(parent(Probe(loader.system).real_path(file))) == "stubs") return file;
  }
  return {};
}

// The wheel's name ends in it, as in -cu12, or its libraries lie in a folder such as cu13.
optional<Integer> major_of_wheel(const Vendor& vendor, const Distribution& wheel) {
  for (string word : {split(wheel.name, "-_").back(), base_name(parent(wheel.libraries[0], 2))}) {
    if (remove_prefix(word, vendor.label) && parse_number(word)) return parse_number(word);
  }
  return {};
}

Distributions wheels_of_other_majors(const Snapshot& snapshot, const InstalledSet& installed) {
  const Vendor* vendor = vendor_of(snapshot.torch);
  const optional<Version> release = vendor != nullptr ? demand_of(snapshot.torch)->release : std::nullopt;
  Distributions wheels;
  for (const auto& [key, wheel] : installed.all()) {
    if (!release || wheel.libraries.empty() || !is_vendors_wheel(wheel)) continue;
    const optional<Integer> major = major_of_wheel(*vendor, wheel);
    if (major && *major != release->major) wheels.push_back(&wheel);
  }
  return wheels;
}

// By a requirement, by an extra, or by a binary that links or opens a library which no other package has.
bool uses_any(const System& system, const InstalledSet& installed, const Distribution& package,
              const Distributions& wheels) {
  const Distributions required = installed.required_by(package).installed;
  Strings sonames;
  for (const Distribution* wheel : wheels) {
    const bool is_required = std::find(required.begin(), required.end(), wheel) != required.end();
    if (is_required || has(package.named_packages(), package_key(wheel->name))) return true;
    for (const Path& file : wheel->libraries) {
      const optional<PublishedLibrary> published = published_library(base_name(file));
      if (published && published->tells_major) sonames.push_back(base_name(file));
    }
  }
  for (const Path& file : sonames.empty() ? Paths() : package.libraries) {
    const Binary binary = read_binary(system, file);
    Strings names = binary.elf->needed;
    append(names, read_constants(binary).library_names);
    for (const string& name : names) {
      if (has(sonames, name)) return true;
    }
  }
  return false;
}

void add_other_majors(const System& system, const Snapshot& snapshot, const InstalledSet& installed, Health& health) {
  const Distributions wheels = wheels_of_other_majors(snapshot, installed);
  if (wheels.empty()) return;
  for (const Distribution* wheel : wheels) health.other_majors_wheels.push_back(wheel->name);
  for (const auto& [key, package] : installed.all()) {
    if (key == "torch" || is_vendors_wheel(package) || !uses_any(system, installed, package, wheels)) continue;
    health.their_users.push_back(package.name);
  }
}

// One file for each pair of packages.
std::vector<SharedFile> find_shared_files(const InstalledSet& installed, const Strings& examined,
                                          const Health& health) {
  const auto worth = [&](const Distribution& package) {
    if (has(health.other_majors_wheels, package.name)) return 1;
    return is_vendors_wheel(package) || has(examined, package.name) ? 2 : 0;
  };
  std::map<Path, const Distribution*> owners;
  Strings pairs;
  std::vector<SharedFile> shared;
  for (const auto& [key, package] : installed.all()) {
    for (const Path& file : package.libraries) {
      const Distribution& owner = *owners.emplace(file, &package).first->second;
      if (&owner == &package || has(pairs, owner.name + key) || worth(owner) + worth(package) == 0) continue;
      pairs.push_back(owner.name + key);
      shared.push_back({file, owner.pinned(), package.pinned()});
      if (worth(package) > worth(owner)) std::swap(shared.back().kept, shared.back().other);
    }
  }
  return shared;
}

void add_torchs_loading(Loader& loader, const Machine& machine, const InstalledSet& installed, ProcessImage& process,
                        Health& health) {
  health.torch_failure = import_torch(loader, machine.snapshot, process);
  health.shadowing_files = shadowing_files(loader, machine, process, health.torch_failure.has_value());
  health.driver_stub = find_driver_stub(loader, process);
  if (!health.torch_failure) return;
  health.shadowing_files = those_that_break_torch(loader, machine, health.shadowing_files);
  const Distribution* torch = installed.find("torch");
  LeadSearch{loader.system, machine, installed, process}.add_leads(
      torch != nullptr ? *torch : Distribution{"torch"}, [](const string&) { return false; }, *health.torch_failure);
  if (machine.snapshot.torch->is_condas()) health.torch_failure->is_condas = true;
}

}  // namespace

Health probe_health(Loader& loader, const Machine& machine, const InstalledSet& installed, ProcessImage& process,
                    const Strings& examined) {
  Health health;
  for (const auto& [key, package] : installed.all()) {
    if (package.unknown && is_vendors_wheel(package)) refuse_unknown(*package.unknown);
  }
  if (!loader.why_unusable()) add_torchs_loading(loader, machine, installed, process, health);
  add_other_majors(loader.system, machine.snapshot, installed, health);
  health.shared_files = find_shared_files(installed, examined, health);
  return health;
}

void add_health(System& system, Machine& machine) {
  if (!machine.snapshot.torch.is_known() || !machine.snapshot.python.is_known()) return;
  Health health;
  health.unknown = unanswered_in([&] {
    Loader loader(system, machine.snapshot);
    ProcessImage process = loader.why_unusable() ? ProcessImage() : loader.start_python();
    health = probe_health(loader, machine, InstalledSet(system, machine.snapshot), process);
  });
  machine.snapshot.health = health;
}

}  // namespace accel
