// What the choice of another torch rests on, and where it can go.
#include "extras/extras.h"
#include "probe/full/further.h"
#include "probe/full/packages.h"
#include "probe/machine.h"
#include "vendors/needs.h"

namespace accel {

void probe_surroundings(const System& system, Machine& machine, bool starts_any_tool) {
  Snapshot& snapshot = machine.snapshot;
  if (snapshot.surroundings) return;
  Strings with_tools;
  Strings without_tools;
  for (const Vendor& vendor : vendors()) {
    const Inventory* known = inventory_of(snapshot.inventories, vendor.backend.name);
    const bool may_start = starts_any_tool || needs_device_tools(machine.request, vendor);
    if (known != nullptr && (known->depth >= Depth::driver || !may_start)) continue;
    (may_start ? with_tools : without_tools).push_back(vendor.backend.name);
  }
  TorchSurroundings found{probe_devices(system, with_tools, Depth::driver), {}};
  for (const Inventory& inventory : probe_devices(system, without_tools, Depth::files)) {
    found.inventories.push_back(inventory);
  }
  Probe probe = Probe(system).skipping_unanswered();
  for (Inventory& inventory : found.inventories) {
    const bool is_empty = inventory.devices.empty() && inventory.failures.empty() && !inventory.hidden_by;
    if (is_empty) vendor_for(Backend{inventory.kind})->toolkit_probe.look_at_bus(probe, inventory);
  }
  const Paths folders = snapshot.python.is_known() ? snapshot.python->module_path : Paths();
  for (const auto& [name, metadata] : installed_packages(probe, folders)) {
    if (name != "torch" && !has(extras().torches.companions, name)) continue;
    found.packages[name] = metadata_version(probe, metadata).value_or("");
  }
  snapshot.surroundings = found;
  snapshot.system.libc = system.identity().libc;
}

// Given nothing to install, pip only says whether it would refuse (PEP 668).
void find_new_environment(Probe& probe, const Python& python, Installers& installers) {
  if (!installers.python) return;
  const string answer = probe.run({{*installers.python, "-I", "-m", "pip", "install", "--no-index"}}).err;
  if (contains(answer, "at least one requirement")) return;
  const Path place =
      format("{}/venvs/python{}", {probe.system.home_folder(), release_text(parse_version(python.version))});
  installers.new_environment = place;
  for (int number = 2; probe.exists(*installers.new_environment); ++number) {
    installers.new_environment = format("{}-{}", {place, std::to_string(number)});
  }
  installers.lacks_venv = !probe.find_path_in(python.module_path, {"ensurepip/__init__.py"});
}

Strings graphics_cards(Probe& probe, string_view vendor_number) {
  Strings cards;
  for (const Path& file : probe.find_system_paths({"sys/bus/pci/devices/*/vendor"})) {
    const bool is_graphics = starts_with(probe.read_head(parent(file) + "/class"), "0x03");
    if (is_graphics && trim(probe.read_head(file)) == vendor_number) {
      cards.push_back(trim(probe.read_head(parent(file) + "/device")));
    }
  }
  return cards;
}

}  // namespace accel
