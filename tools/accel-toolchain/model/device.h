// The devices of each kind that a process started now would see.
#pragma once

#include "base/version.h"

namespace accel {

struct Device {
  string id;  // the vendor's own number
  optional<string> name{};
  optional<string> architecture{};
  optional<string> uuid{};
  optional<Integer> memory_mib{};
  string mask_entry{};    // what selects it in its kind's mask
  bool is_split = false;  // into instances, which stand for it
  bool is_gpu = true;     // an API may offer processors too
};

using Devices = std::vector<Device>;

// How far a probe may go.
enum class Depth {
  files,       // the kernel's files alone
  list,        // tools and libraries, for the list of devices
  driver,      // for the driver's API version as well
  everything,  // for all that a report shows
};

// Why the devices, or something about them, could not be found out.
struct ProbeFailure {
  enum class Cause { tool_failed, no_permission, cannot_count };

  Cause cause = Cause::tool_failed;
  string message;
  optional<Integer> error_code{};         // the driver's own
  optional<string> user{};                // who lacks the permission
  optional<string> plain_library_path{};  // LD_LIBRARY_PATH without the stand-ins for the driver that it has
};

struct Inventory {
  string kind;
  Depth depth = Depth::files;
  Devices devices{};
  std::vector<ProbeFailure> failures{};
  optional<string> hidden_by{};  // the mask's setting, if that hides any
  optional<Version> driver{};
  optional<Version> api_version{};  // the newest runtime that the driver serves
  optional<string> topology{};      // as the vendor's tool prints it
  bool under_wsl = false;
  bool is_embedded = false;       // in the processor's chip, so that packages need builds of their own
  bool order_is_unknown = false;  // the runtime may number them otherwise

  // Whether an empty list means "not found out" rather than "none".
  [[nodiscard]] bool is_unknown() const { return devices.empty() && !failures.empty(); }
  // Those that are known, each once.
  [[nodiscard]] Strings architectures() const {
    Strings names;
    for (const Device& device : devices) add_once(names, device.architecture.value_or(""));
    return names;
  }
};

using Inventories = std::vector<Inventory>;

inline const Inventory* inventory_of(const Inventories& inventories, string_view kind) {
  for (const Inventory& inventory : inventories) {
    if (inventory.kind == kind) return &inventory;
  }
  return nullptr;
}

}  // namespace accel
