#include "probe/machine.h"

#include "probe/host_compilers.h"
#include "probe/search.h"
#include "probe/store_probe.h"
#include "probe/torch_files.h"
#include "vendors/msvc_hooks.h"
#include "vendors/needs.h"

namespace accel {
namespace {

bool covers_every_vendor(Scope scope) { return scope == Scope::overview || scope == Scope::everything; }

std::vector<VendorSnapshot> probe_pins_and_host_compilers(const System& system, const Request& request) {
  Probe probe(system);
  std::vector<VendorSnapshot> all;
  for (const Vendor& vendor : vendors()) {
    VendorSnapshot own;
    own.backend = vendor.backend;
    own.binding_pin = find_binding_pin(probe, vendor, request);
    const bool can_be_chosen = !request.backend || *request.backend == vendor.backend;
    if (can_be_chosen && vendor.uses_host_compiler() && !system.platform().uses_msvc) {
      own.host_compilers = examine<HostCompilers>([&] { return find_preferred_host_compiler(probe, vendor, request); });
    }
    all.push_back(own);
  }
  return all;
}

// Whether some toolkit, or the demand, cannot use the preferred one, which is not pinned.
bool needs_other_host_compilers(const VendorSnapshot& vendor, const Demand& demand) {
  if (!vendor.host_compilers.is_known() || vendor.host_compilers->pin) return false;
  const std::vector<HostCompiler>& known = vendor.host_compilers->all;
  for (const Installation& installation : vendor.search->installations) {
    if (!installation.toolkit.is_known()) continue;
    if (known.empty() || !host_compiler_fits(known[0], *installation.toolkit)) return true;
    if (!meets_demand(known[0], demand)) return true;
  }
  return false;
}

void complete_host_compilers(const System& system, const Request& request, const Snapshot& snapshot,
                             VendorSnapshot& own) {
  Probe probe(system);
  if (!snapshot.platform.uses_msvc && needs_other_host_compilers(own, *demand_in(snapshot))) {
    add_other_host_compilers(probe, *vendor_for(own.backend), request, *own.search, snapshot.store,
                             *own.host_compilers);
  }
  // conda's Python brings a C++ library to compare with.
  if (!snapshot.python.is_known() || !snapshot.python->cxx_library || !snapshot.torch.is_known()) return;
  for (HostCompiler& compiler : own.host_compilers->all) compiler.cxx_library = linked_cxx_library(probe, compiler);
}

void probe_vendor(const System& system, const Request& request, const Snapshot& snapshot, VendorSnapshot& own) {
  own.search =
      examine<ToolkitSearch>([&] { return search_toolkits(system, *vendor_for(own.backend), request, snapshot); });
  if (!own.search.is_known() || !own.host_compilers.is_known()) return;
  const optional<string> reason = unanswered_in([&] { complete_host_compilers(system, request, snapshot, own); });
  if (reason) own.host_compilers = Unknown{*reason};
}

// The kernel's files are read in any case: they cost nothing, and show the driver's version.
Inventories probe_vendors_devices(const System& system, const Request& request, const Strings& backends, Scope scope) {
  if (covers_every_vendor(scope)) return probe_devices(system, all_kinds(request.environment), Depth::everything);
  Inventories inventories(backends.size());
  parallel_for(backends.size(), [&](size_t at) {
    const Vendor& vendor = *vendor_for(Backend{backends[at]});
    const bool with_tools = scope == Scope::build && needs_device_tools(request, vendor);
    inventories[at] = std::move(probe_devices(system, {backends[at]}, with_tools ? Depth::driver : Depth::files)[0]);
  });
  return inventories;
}

// Devices were looked for beside the search, when the toolkit's folder was not known yet.
void probe_devices_through_toolkits(const System& system, Snapshot& snapshot) {
  for (Inventory& inventory : snapshot.inventories) {
    const VendorSnapshot* own = snapshot_of(snapshot, Backend{inventory.kind});
    const Toolkit* toolkit = own != nullptr ? first_usable(own->search) : nullptr;
    if (toolkit == nullptr || !describe_kind(inventory.kind).is_listed_by_toolkit) continue;
    const Path folder = parent(toolkit->driver().path);
    if (!inventory.devices.empty() || !inventory.failures.empty() || has(system.path_folders(), folder)) continue;
    inventory = std::move(probe_devices(system, {inventory.kind}, inventory.depth, {folder})[0]);
  }
}

Strings backends_with_toolkits(const Snapshot& snapshot) {
  Strings names;
  for (const VendorSnapshot& own : snapshot.vendors) {
    if (is_partly_unknown(own.search) || !own.search->installations.empty()) names.push_back(own.backend.name);
  }
  return names;
}

void probe_toolkits_and_devices(const System& system, const Request& request, Scope scope, Snapshot& snapshot) {
  const VendorSnapshot* demanded = demanded_vendor(request, snapshot);
  const bool looks_for_devices = demanded != nullptr || covers_every_vendor(scope);
  std::vector<VendorSnapshot*> searched;
  for (VendorSnapshot& own : snapshot.vendors) {
    const bool can_be_chosen = demanded == nullptr || demanded == &own;
    if (!can_be_chosen && scope == Scope::overview) {
      own.search =
          examine<ToolkitSearch>([&] { return list_toolkits(system, *vendor_for(own.backend), request, snapshot); });
    }
    if (can_be_chosen || (covers_every_vendor(scope) && !own.search.is_known())) searched.push_back(&own);
  }
  parallel_for(searched.size() + (looks_for_devices ? 1 : 0), [&](size_t job) {
    if (job < searched.size()) {
      probe_vendor(system, request, snapshot, *searched[job]);
    } else {
      const Strings backends = demanded != nullptr ? Strings{demanded->backend.name} : Strings();
      snapshot.inventories = probe_vendors_devices(system, request, backends, scope);
    }
  });
  // Without torch, devices help to choose among the vendors that have a toolkit.
  if (!looks_for_devices && !snapshot.torch.is_known()) {
    snapshot.inventories = probe_vendors_devices(system, request, backends_with_toolkits(snapshot), scope);
  }
}

Probed<Path> find_cache_folder(const System& system) {
  const Paths folders = system.cache_folders();
  for (const Path& folder : folders) {
    if (system.platform().is_plain(folder) && system.can_be_private(folder)) return folder;
  }
  return Absent{format("neither {} is a folder that you alone can write, and has no $ or quote in its path",
                       {join(folders, " nor ")})};
}

// Installers replace torch's folder whole, and give a toolkit's wheels a folder beside it. All of site-packages changes
// with every package, so it is watched only for torch to arrive.
Paths python_watched_paths(const System& system, const Request& request, const Snapshot& snapshot) {
  Probe probe = Probe(system).skipping_closed();
  Paths paths = {system.own_path()};
  if (snapshot.jax_headers) paths.push_back(snapshot.jax_headers->folder);
  if (snapshot.torch.is_known()) {
    append(paths, probe.find_paths(snapshot.torch->folder, {"version.py", "build-version", ""}));
    const Vendor* vendor = vendor_of(snapshot.torch);
    if (vendor != nullptr) append(paths, probe.find_paths(parent(snapshot.torch->folder), vendor->places.wheel_roots));
    return paths;
  }
  if (!snapshot.python.is_known()) return paths;
  for (const Path& folder : snapshot.python->module_path) {
    if (!request.ignores_torch() && ends_with(folder, "-packages") && probe.is_folder(folder)) add_once(paths, folder);
  }
  return paths;
}

// The last test spares a checkout the full edition where there is nothing for it to read.
bool may_have_other_framework(Probe& probe, const Request& request, const Snapshot& snapshot) {
  if (request.mentions_jax()) return true;
  if (request.framework) return request.framework != "torch" && request.framework != "none";
  const Strings builds_for_devices = split("jax_*_plugin-* paddlepaddle_* cupy_* onnxruntime_*");
  return snapshot.python.is_known() && snapshot.torch.is_absent() && !request.ignores_torch() &&
         probe.skipping_closed().find_path_in(snapshot.python->module_path, builds_for_devices);
}

// The rest of the machine, for a snapshot that has Python and torch.
void probe_for_build(const System& system, const Request& request, Scope scope, Snapshot& snapshot) {
  Probe probe(system);
  snapshot.store = read_store(system, request);
  if (may_have_other_framework(probe, request, snapshot)) registry().probe_frameworks(probe, request, snapshot);
  if (request.launcher) snapshot.launcher = probe.named_program(request.launcher->value);
  if (snapshot.launcher && !probe.is_program(*snapshot.launcher)) snapshot.launcher.reset();
  snapshot.system.libc = system.identity().libc;
  if (!request.output_folder) snapshot.cache_folder = find_cache_folder(system);
  if (request.is_configuring()) {
    snapshot.watched_paths = python_watched_paths(system, request, snapshot);
  } else {
    snapshot.resources = probe_resources(system);
  }
  if (request.backend && request.backend->is_cpu() && !covers_every_vendor(scope)) return;
  if (const Msvc* msvc = msvc_for(snapshot.platform)) msvc->probe(system, request, snapshot);
  probe_toolkits_and_devices(system, request, scope, snapshot);
  probe_devices_through_toolkits(system, snapshot);
}

}  // namespace

Snapshot probe_python_and_torch(Probe probe, const Request& request, bool with_python) {
  Snapshot snapshot;
  snapshot.platform = probe.platform;
  const bool torch_is_named = named_torch(probe, request).has_value();
  // Without torch, the interpreter's environment may still hold a toolkit.
  if (with_python || !torch_is_named || request.ignores_torch() || request.mentions_jax()) {
    snapshot.interpreter = find_interpreter(probe, request);
    snapshot.python = ask_python(probe, snapshot.interpreter, torch_packages());
  }
  snapshot.torch = examine<Torch>([&] { return find_torch(probe, request, snapshot.python); });
  snapshot.torch_outside_isolation = Absent{};
  snapshot.installers = find_installers(probe, snapshot.python, snapshot.interpreter, snapshot.torch);
  if (torch_is_named || request.ignores_torch() || !snapshot.python.is_known()) return snapshot;
  if (frontend_of(snapshot.python->prefix) || frontend_of(get(request.environment, "PYTHONPATH"))) {
    registry().probe_isolation(probe, request, snapshot);
  }
  return snapshot;
}

Snapshot probe_machine(const System& system, const Request& request, Scope scope,
                       const std::function<void(const Snapshot&)>& with_torch) {
  Snapshot snapshot;
  snapshot.platform = system.platform();
  snapshot.left_unknown = unanswered_in([&] {
    std::vector<VendorSnapshot> all;
    // Python's start is the longest wait, so what does not depend on torch runs beside it.
    parallel_for(2, [&](size_t job) {
      if (job == 0) snapshot = probe_python_and_torch(Probe(system), request, covers_every_vendor(scope));
      if (job == 1) all = probe_pins_and_host_compilers(system, request);
    });
    snapshot.vendors = std::move(all);
    // A torch that cannot be read is an error of its own. The rest is looked at as it would be without one.
    Snapshot rest = without_unknown_torch(snapshot);
    parallel_for(with_torch ? 2 : 1, [&](size_t job) {
      if (job == 0) probe_for_build(system, request, scope, rest);
      if (job == 1) with_torch(snapshot);
    });
    rest.torch = snapshot.torch;
    rest.python = snapshot.python;
    snapshot = std::move(rest);
  });
  return snapshot;
}

}  // namespace accel
