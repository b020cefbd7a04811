// The kinds of device, as data.
#include "devices/device.h"

#include "devices/probes.h"
#include "host/environment.h"
#include "host/parallel.h"

namespace accel {
namespace {

struct DeviceKind {
  const char* name;
  const char* mask;
  const char* paddle_name;
  void (*probe)(Inventory&, Depth);
};

constexpr DeviceKind known_kinds[] = {
    {"cuda", "CUDA_VISIBLE_DEVICES", "gpu", probe_nvidia},
    {"rocm", "HIP_VISIBLE_DEVICES", "gpu", probe_amd},
    {"ascend", "ASCEND_RT_VISIBLE_DEVICES", "npu", probe_ascend},
    {"musa", "MUSA_VISIBLE_DEVICES", "gpu", probe_musa},
    {"kunlun", "XPU_VISIBLE_DEVICES", "xpu", probe_kunlun},
    {"mlu", "MLU_VISIBLE_DEVICES", "mlu", probe_cambricon},
    {"ipu", "", "ipu", probe_graphcore},
};

// Only its plugin could count a custom backend's devices, so its mask is all there is to go by.
void probe_custom(Inventory& inventory, Depth /*depth*/) {
  const string& mask = get(host::environment(), inventory.mask);
  if (host::environment().count(inventory.mask) == 0 || trim(mask) == "all") {
    inventory.findings.warn("probe-failed",
                            fill("the devices of the custom backend {} cannot be counted", {inventory.kind}),
                            fill("List them:\n  export {}=0,1", {inventory.mask}));
  }
  Words ids;
  for (const string& entry : fields(mask, ',')) {
    if (number(trim(entry)) < 0 || has(ids, trim(entry))) break;
    ids.push_back(trim(entry));
    inventory.devices.push_back({ids.back(), "", "", "", "", ids.back()});
  }
}

Inventory probe_kind(const string& name, Depth depth) {
  const string custom_mask = upper(name) + "_VISIBLE_DEVICES";
  DeviceKind kind = {"", custom_mask.c_str(), name.c_str(), probe_custom};
  if (has(api_kinds(), name)) kind = {"", "", "device", probe_api};
  for (const DeviceKind& known : known_kinds) {
    if (name == known.name) kind = known;
  }
  Inventory inventory;
  inventory.kind = name;
  inventory.mask = kind.mask;
  inventory.worker_flag = fill("FLAGS_selected_{}s", {kind.paddle_name});
  kind.probe(inventory, depth);
  return inventory;
}

}  // namespace

Words device_kinds() {
  Words kinds;
  const string custom = lower(unquote(get(host::environment(), "PADDLE_XCCL_BACKEND")));
  if (consists_of(custom, name_characters)) kinds.push_back(custom);
  for (const DeviceKind& kind : known_kinds) add_once(kinds, kind.name);
  return kinds;
}

Words api_kinds() { return split("opencl vulkan metal"); }

Words all_kinds() {
  Words kinds = device_kinds();
  append(kinds, api_kinds());
  return kinds;
}

Inventories probe_devices(const Words& kinds, Depth depth) {
  Inventories inventories(kinds.size());
  host::side_by_side(kinds.size(), [&](size_t at) { inventories[at] = probe_kind(kinds[at], depth); });
  return inventories;
}

const Inventory* inventory_of(const Inventories& inventories, View kind) {
  for (const Inventory& inventory : inventories) {
    if (inventory.kind == kind) return &inventory;
  }
  return nullptr;
}

}  // namespace accel
