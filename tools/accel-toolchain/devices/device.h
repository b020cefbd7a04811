// The devices of each kind that a process started now would see.
#pragma once

#include "base/finding.h"

namespace accel {

struct Device {
  string id;  // the vendor's own number
  string name;
  string architecture;
  string uuid;
  string memory_mib;
  string mask_entry;      // what selects it in its kind's mask
  bool is_split = false;  // into MIG instances
  bool is_gpu = true;     // OpenCL and Vulkan offer processors too
};

using Devices = std::vector<Device>;

struct Inventory {
  string kind;
  string mask;  // the variable that hides devices of this kind
  bool mask_must_ascend = false;
  string worker_flag;  // Paddle's name for the selection
  Devices devices;
  string hidden_by;  // the mask setting, if it hides any
  string driver;
  string api_version;  // the newest runtime that the driver serves
  string topology;
  bool under_wsl = false;
  Findings findings;
};

using Inventories = std::vector<Inventory>;

// How far a probe may go: the kernel's files alone; tools and libraries for the list of devices; for the driver's
// API version as well; or for all that a report shows.
enum class Depth { files, list, driver, everything };

// The accelerator kinds, a custom backend first if one is named.
Words device_kinds();
// Ways to reach devices: OpenCL, Vulkan and Metal.
Words api_kinds();
Words all_kinds();

// Probes the kinds side by side.
Inventories probe_devices(const Words& kinds, Depth depth);

const Inventory* inventory_of(const Inventories& inventories, View kind);

}  // namespace accel
