// Probing devices, kind by kind.
#include "probe/machine.h"

#include "probe/device_tools.h"
#include "vendors/registry.h"

namespace accel {
namespace {

// Only its plugin could count a custom backend's devices, so its mask is all there is to go by.
void probe_custom_backend(const Probe& probe, Inventory& inventory) {
  const optional<string> mask = probe.variable(*describe_kind(inventory.kind).mask);
  if (!mask || trim(*mask) == "all") {
    inventory.failures.push_back({ProbeFailure::Cause::cannot_count,
                                  format("the devices of the custom backend {} cannot be counted", {inventory.kind})});
    return;
  }
  Strings ids;
  for (const string& entry : fields(*mask, ',')) {
    const string id = trim(entry);
    if (!parse_number(id) || has(ids, id)) break;
    ids.push_back(id);
    add_device(inventory.devices, "", id).mask_entry = id;
  }
}

}  // namespace

Paths named_toolkit_folders(const Request& request) {
  Paths folders;
  if (const optional<Setting> built_with = request.from_cmake({"AccelToolchain_COMPILER"})) {
    folders.push_back(parent(built_with->value));
  }
  // A pin names a root, a folder of programs or a compiler.
  if (request.toolkit) append(folders, {request.toolkit->value + "/bin", request.toolkit->value});
  if (request.toolkit && contains(request.toolkit->value, "/")) folders.push_back(parent(request.toolkit->value));
  return folders;
}

Inventories probe_devices(const System& system, const Strings& kinds, Depth depth, const Paths& toolkit_folders) {
  Inventories inventories(kinds.size());
  parallel_for(kinds.size(), [&](size_t at) {
    Probe probe(system);
    probe.toolkit_folders = toolkit_folders;
    Inventory& inventory = inventories[at];
    inventory.kind = kinds[at];
    inventory.depth = depth;
    const DeviceKind* kind = device_kind_named(kinds[at]);
    if (kind == nullptr) return probe_custom_backend(probe, inventory);
    if (const optional<string> reason = unanswered_in([&] { kind->probe(probe, inventory); })) {
      inventory.devices.clear();
      inventory.failures.push_back({ProbeFailure::Cause::tool_failed, *reason});
    }
  });
  return inventories;
}

}  // namespace accel
