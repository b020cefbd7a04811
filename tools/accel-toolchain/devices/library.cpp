#include "devices/library.h"

#include "devices/probes.h"
#include "devices/tool.h"
#include "host/environment.h"
#include "host/process.h"
#include "host/system.h"

namespace accel {

bool parse_library_answer(View text, Inventory& inventory) {
  bool loaded = false;
  for (const string& line : lines(text)) {
    const Words parts = fields(line, '\t');
    if (parts.size() == 2 && parts[0] == "api") {
      inventory.api_version = parts[1];
      loaded = true;
    } else if (parts.size() == 6 && parts[0] == "device") {
      Device& device = add_device(inventory, parts[1]);
      device.is_gpu = parts[2] == "gpu";
      device.architecture = parts[3];
      device.uuid = parts[4];
      device.memory_mib = parts[5];
    }
  }
  return loaded;
}

LibraryAnswer ask_library(Inventory& inventory, const Table& environment_changes) {
  if (!host::system_root().empty()) return LibraryAnswer::absent;
  const host::Outcome outcome = host::run({host::own_path(), "ask-library", inventory.kind}, environment_changes,
                                          host::Pace::probe, inventory.kind);
  const bool loaded = outcome.ok() && parse_library_answer(outcome.out, inventory);
  const string problem = either(outcome.problem, before(after(outcome.out, "\nerror\t"), "\n"));
  if (problem.empty()) return loaded ? LibraryAnswer::listed : LibraryAnswer::absent;
  inventory.devices.clear();
  probe_failed(inventory, fill("the {} library", {inventory.kind}), problem);
  return outcome.ok() ? LibraryAnswer::refused : LibraryAnswer::silent;
}

void probe_api(Inventory& inventory, Depth depth) {
  if (depth != Depth::files) ask_library(inventory);
}

}  // namespace accel
