#include "binaries/torch_import.h"

#include "vendors/registry.h"

namespace accel {
namespace {

// As torch looks for it: in the library's own wheel folder, then in the one that its major shares.
optional<Path> find_preload(Probe& probe, const Snapshot& snapshot, const Vendor& vendor, const Preload& preload) {
  Strings patterns;
  for (const string& folder : vendor.places.library_wheels) {
    patterns.push_back(format("{}/lib/{}", {format(folder, {preload.folder}), preload.pattern}));
  }
  const string major = before(text_of(demand_of(snapshot.torch)->release), ".");
  for (const string& root : vendor.places.wheel_roots) {
    patterns.push_back(format("{}/lib/{}", {replace_all(root, "[0-9]*", major), preload.pattern}));
  }
  return probe.find_path_in(snapshot.python->module_path, patterns);
}

void take_in(const Loading& loading, ProcessImage& process) {
  process.loaded.insert(loading.files.begin(), loading.files.end());
}

}  // namespace

Paths wheel_library_folders(const System& system, const Snapshot& snapshot) {
  Probe probe(system);
  Strings patterns;
  for (const Vendor& vendor : vendors()) {
    for (const string& folder : vendor.places.library_wheels) patterns.push_back(format(folder, {"*"}) + "/lib");
    for (const string& root : vendor.places.wheel_roots) patterns.push_back(root + "/lib");
  }
  Paths folders;
  for (const Path& site : snapshot.python->module_path) {
    for (const Path& folder : probe.find_paths(site, patterns)) add_once(folders, folder);
  }
  return folders;
}

optional<LoadFailure> import_torch(Loader& loader, const Snapshot& snapshot, ProcessImage& process) {
  Probe probe(loader.system);
  const Path& folder = snapshot.torch->folder;
  if (!snapshot.torch.is_known()) return {};
  const optional<Path> module = probe.find_path(folder, {"_C.*so"});
  if (!module) return {};
  process.is_sound = false;

  // Where the loader fails for a library that torch knows, torch looks in the vendor's wheels itself.
  const string source = probe.read_head(folder + "/__init__.py");
  const LibrarySupplier from_wheels = [&](const string& name) -> optional<Path> {
    if (!contains(source, before(name, ".so") + ".so")) return {};
    return probe.find_path_in(wheel_library_folders(loader.system, snapshot), {name});
  };
  if (const optional<Path> dependencies = probe.find_path(folder, {"lib/libtorch_global_deps.so"})) {
    Loading loading = loader.list({*dependencies}, process, from_wheels);
    if (!loading.failures.empty()) return loading.failures[*dependencies];
    take_in(loading, process);
    process.global.push_back(*dependencies);
  }
  Paths preloads;
  const Vendor* vendor = vendor_of(snapshot.torch);
  for (const Preload& preload : vendor != nullptr ? parse_preloads(source) : std::vector<Preload>()) {
    add_once(preloads, find_preload(probe, snapshot, *vendor, preload).value_or(""));
  }
  // torch goes on if one of these fails.
  if (!preloads.empty()) take_in(loader.list(preloads, process), process);

  Loading loading = loader.load({*module}, process, from_wheels);
  take_in(loading, process);
  process.is_sound = true;
  if (loading.failures.empty()) return {};
  return loading.failures[*module];
}

std::vector<Preload> parse_preloads(string_view source) {
  const bool loads_all = contains(source, "_deps()\n        except") || contains(source, "_deps(required=False)");
  std::vector<Preload> preloads;
  for (const string& line : lines(source)) {
    const Strings parts = fields(line, '"');
    const bool is_entry = parts.size() == 5 && starts_with(parts[3], "lib") && contains(parts[3], ".so.*");
    if (is_entry && (loads_all || ends_with(parts[0], "_deps("))) preloads.push_back({parts[1], parts[3]});
  }
  return preloads;
}

}  // namespace accel
