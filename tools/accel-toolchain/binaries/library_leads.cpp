#include "binaries/library_leads.h"

#include "base/full/requirement.h"
#include "extras/extras.h"
#include "probe/full/packages.h"
#include "probe/store_probe.h"

namespace accel {
namespace {

Paths toolkits_folders(Probe& probe, const Machine& machine) {
  const Store store = read_store(probe.system, machine.request);
  Paths roots;
  for (const Vendor& vendor : vendors()) {
    if (const optional<Setting> hint = machine.request.from_environment(vendor.places.hints)) {
      roots.push_back(hint->value);
    }
    append(roots, probe.find_system_paths(vendor.places.default_roots));
    append(roots, probe.find_system_paths(vendor.places.standard_roots));
  }
  for (const string& entry : store.entries) {
    roots.push_back(store.folder_of(entry));
    append(roots, probe.find_paths(store.folder_of(entry), {"site-packages/*/*"}));
  }
  Paths folders;
  for (const Path& root : roots) append(folders, probe.find_paths(root, {"targets/*-linux/lib", "lib64", "lib"}));
  return folders;
}

// LD_LIBRARY_PATH comes before the run path by which torch finds its own.
bool would_shadow(Probe& probe, const Path& folder, const ProcessImage& torchs) {
  for (const string& name : probe.list_folder(folder)) {
    const Path& own = get(torchs.loaded, name);
    if (!own.empty() && probe.real_path(own) != probe.real_path(format("{}/{}", {folder, name}))) return true;
  }
  return false;
}

bool has_stem_in(Probe& probe, const Path& folder, const string& name) {
  return probe.find_path(folder, {before(name, ".so") + ".so*"}).has_value();
}

// That of one of its extras which is named after the library, as rmm-cu13 is after librmm.so.
optional<string> extra_with(const Distribution& package, const InstalledSet& installed, const string& library) {
  for (const string& line : package.requirements) {
    const optional<Requirement> requirement = parse_requirement(line);
    if (!requirement || installed.find(requirement->name) != nullptr) continue;
    const string key = package_key(requirement->name);
    if (key == "torch" || asks_index_for_us(key)) continue;
    if (starts_with(key + "_", library_stem(library) + "_")) return requirement->text();
  }
  return {};
}

}  // namespace

optional<Integer> major_among(const Strings& sonames) {
  for (const string& name : sonames) {
    const optional<PublishedLibrary> published = published_library(name);
    if (published && published->tells_major) return published->major;
  }
  return {};
}

void LeadSearch::add_leads(const Distribution& package, const std::function<bool(const string&)>& finds_in_wheels,
                           LoadFailure& failure) const {
  Probe probe = Probe(system).skipping_unanswered();
  const Binary lacking = read_binary(system, failure.file);
  const Distribution* owner = installed.owner_of(system.absolute_path(failure.file));
  if (owner != nullptr && owner->origin == Origin::index) failure.package = owner->pinned();
  failure.is_condas = package.origin == Origin::conda;
  if (!failure.is_condas) failure.unmet_requirements = installed.required_by(package).unmet;
  if (failure.missing_libraries.empty()) return;

  optional<Integer> major = major_among(failure.missing_libraries);
  if (!major) major = major_among(lacking.elf->needed);
  for (const Vendor& vendor : vendors()) {
    for (string word : split(package_key(package.name), "_")) {
      const bool names_vendor = remove_prefix(word, vendor.backend.name) || remove_prefix(word, vendor.label);
      if (!major && names_vendor) major = leading_number(word.substr(0, 2));
    }
  }
  const Probed<Demand> demand = demand_of(machine.snapshot.torch);
  if (!major && demand->release) major = demand->release->major;
  Paths run_folders;
  for (const Path& folder : lacking.run_folders()) {
    // By its words alone, since the wheel that would make it is not installed.
    Path& plain = run_folders.emplace_back();
    for (const string& part : split(system.absolute_path(folder), "/")) {
      plain = part == ".." ? parent(plain) : format("{}/{}", {plain, part});
    }
  }
  const Paths toolkits = toolkits_folders(probe, machine);

  for (const string& name : failure.missing_libraries) {
    LibraryLead& lead = failure.leads.emplace_back(LibraryLead{name, major});
    Paths folders;
    const auto look_into = [&](const Distribution& other) {
      for (const Path& file : other.libraries) {
        if (base_name(file) != name) continue;
        folders.push_back(parent(file));
        if (other.origin == Origin::index && !probe.exists(file)) lead.lost_by = other.pinned();
      }
    };
    // A wheel's own files lie in a temporary folder, and an installed package's are among the rest.
    if (package.metadata_folder.empty()) look_into(package);
    for (const auto& entry : installed.all()) look_into(entry.second);
    append(folders, toolkits);
    for (const Path& folder : folders) {
      const Path file = format("{}/{}", {folder, name});
      if (lead.folder || !probe.exists(file) || would_shadow(probe, folder, torchs)) continue;
      // Some libraries keep their name from one major of the toolkit to the next.
      const optional<Integer> its_major = major_among(read_binary(system, file).elf->needed);
      if (!its_major || !major || its_major == major) lead.folder = folder;
    }

    const optional<PublishedLibrary> published = published_library(name, major);
    if (!published && !lead.folder && !failure.is_condas) {
      add_once(failure.unmet_requirements, extra_with(package, installed, name).value_or(""));
    }
    lead.wheel_site = first_site(*machine.snapshot.python);
    if (!published || lead.wheel_site.empty()) continue;
    lead.wheel = published->wheel;
    for (const string& requirement : failure.unmet_requirements) {
      if (required_package(requirement) == required_package(published->wheel)) lead.wheel = requirement;
    }
    const Path folder = format("{}/{}", {lead.wheel_site, published->wheel_folder});
    lead.wheel_needs_place =
        installed.find(required_package(*lead.wheel)) != nullptr || has_stem_in(probe, folder, name);
    lead.wheel_is_found = !lead.wheel_needs_place && (finds_in_wheels(name) || has(run_folders, folder));
  }
  // Another version of a vendor's wheel would replace the one that torch or another package loads.
  Strings harmless;
  for (const string& requirement : failure.unmet_requirements) {
    const string name = required_package(requirement);
    if (!has_vendors_name(name) || installed.find(name) == nullptr) harmless.push_back(requirement);
  }
  failure.unmet_requirements = harmless;
}

}  // namespace accel
