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

}  // namespace

Path python_program(const System& system, const Snapshot& snapshot) {
  const Path& prefix = snapshot.python->prefix;
  for (const Path& program : {snapshot.interpreter.value_or(""), prefix + "/bin/python", prefix + "/bin/python3"}) {
    if (read_binary(system, program).elf.is_known()) return program;
  }
  return system.own_path();
}

Paths library_path(const Machine& machine) {
  Paths folders;
  for (const Path& entry : machine.snapshot.platform.split_paths(get(machine.request.environment, "LD_LIBRARY_PATH"))) {
    add_once(folders, parent(entry + "/file"));
  }
  return folders;
}

ProcessImage start_python(LibrarySearch& search, const Paths& library_path) {
  return {search, library_path, search.host().path != search.system.own_path()};
}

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

optional<LoadFailure> import_torch(const System& system, const Snapshot& snapshot, ProcessImage& process) {
  Probe probe(system);
  const Path& folder = snapshot.torch->folder;
  if (!snapshot.torch.is_known()) return {};
  const optional<Path> module = probe.find_path(folder, {"_C.*so"});
  if (!module) return {};

  // Where the loader fails, torch looks in the vendor's wheels itself.
  LoadEnvironment environment;
  environment.searched_folders = wheel_library_folders(system, snapshot);
  if (const optional<Path> dependencies = probe.find_path(folder, {"lib/libtorch_global_deps.so"})) {
    if (optional<LoadFailure> failure = process.load_globally(*dependencies, environment)) return failure;
  }
  if (const Vendor* vendor = vendor_of(snapshot.torch)) {
    for (const Preload& preload : parse_preloads(probe.read_head(folder + "/__init__.py"))) {
      const optional<Path> file = find_preload(probe, snapshot, *vendor, preload);
      // torch gives up on the rest, and goes on.
      if (file && process.load(*file)) break;
    }
  }
  return process.load(*module, environment);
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
