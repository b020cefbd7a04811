#include "devices/library.h"

#include "devices/probes.h"
#include "devices/tool.h"
#include "host/environment.h"
#include "host/process.h"
#include "host/system.h"

namespace accel {

LibraryAnswer ask_library(Inventory& inventory, const Table& environment_changes) {
  if (!host::system_root().empty()) return LibraryAnswer::absent;
  const host::Outcome outcome = host::run({host::own_path(), "ask-library", inventory.kind}, environment_changes,
                                          host::Pace::probe, inventory.kind);
  const string who = fill("the {} library", {inventory.kind});
  if (!outcome.ok()) {
    probe_failed(inventory, who, outcome.problem);
    return LibraryAnswer::silent;
  }
  LibraryAnswer answer = LibraryAnswer::absent;
  for (const string& line : lines(outcome.out)) {
    const Words parts = fields(line, '\t');
    if (parts.size() == 2 && parts[0] == "api") {
      inventory.api_version = parts[1];
      answer = LibraryAnswer::listed;
    } else if (parts.size() == 2 && parts[0] == "error") {
      inventory.devices.clear();
      probe_failed(inventory, who, parts[1]);
      return LibraryAnswer::refused;
    } else if (parts.size() == 6 && parts[0] == "device") {
      Device& device = add_device(inventory, parts[1]);
      device.is_gpu = parts[2] == "gpu";
      device.architecture = parts[3];
      device.uuid = parts[4];
      device.memory_mib = parts[5];
    }
  }
  return answer;
}

void probe_api(Inventory& inventory, Depth depth) {
  if (depth != Depth::files) ask_library(inventory);
}

}  // namespace accel
