// NVIDIA's GPUs: from the driver's library, else from nvidia-smi, else from the kernel's files.
#include "base/settings.h"
#include "base/version.h"
#include "devices/library.h"
#include "devices/mask.h"
#include "devices/probes.h"
#include "devices/tool.h"
#include "host/environment.h"
#include "host/files.h"

namespace accel {
namespace {

constexpr const char* cuda_mask = "CUDA_VISIBLE_DEVICES";

// Old drivers refuse a whole query for one field that they lack.
Words nvidia_queries() {
  Words queries;
  for (const char* newer : {",compute_cap,mig.mode.current", ",compute_cap", ",mig.mode.current", ""}) {
    queries.push_back(fill("--query-gpu=index,uuid,name,driver_version,memory.total{} --format=csv", {newer}));
  }
  return queries;
}

bool parse_nvidia_header(View text, Inventory& inventory) {
  inventory.api_version =
      Version(either(word_after(text, "CUDA Version"), word_after(text, "CUDA UMD Version"))).release();
  return true;
}

// The library has applied the mask and numbers from 0; the mask's entries say what each device is called outside.
void name_by_mask(Inventory& inventory) {
  const bool has_mask = host::environment().count(cuda_mask) > 0;
  const string& value = get(host::environment(), cuda_mask);
  const Words entries = fields(value, ',');
  Inventory unmasked;
  unmasked.kind = inventory.kind;
  if (contains(value, "GPU-") && !inventory.devices.empty()) ask_library(unmasked, {{cuda_mask, ""}});
  for (size_t at = 0; at < inventory.devices.size(); ++at) {
    Device& device = inventory.devices[at];
    device.id = device.mask_entry = has_mask && at < entries.size() ? trim(entries[at]) : device.id;
    if (!has_mask && starts_with(device.uuid, "MIG-")) device.mask_entry = device.uuid;
    for (const Device& whole : unmasked.devices) {
      if (whole.uuid == device.uuid) device.id = whole.id;
    }
  }
  if (has_mask) inventory.hidden_by = fill("{}='{}'", {cuda_mask, value});
}

// A split GPU gives way to its instances. Before driver 570, CUDA shows the first instance and nothing else.
void apply_mask_with_mig(Inventory& inventory, const string& tool) {
  Inventory listed;
  if (!ask_tool(listed, tool, {"-L"}, parse_nvidia_list)) {
    inventory.devices.clear();
    inventory.findings.add(listed.findings);
    return;
  }
  const size_t whole = inventory.devices.size();
  Devices instances;
  for (Device instance : listed.devices) {
    const auto gpu = static_cast<size_t>(number(before(instance.id, ":")));
    if (!contains(instance.id, ":") || gpu >= whole) continue;
    instance.architecture = inventory.devices[gpu].architecture;
    instance.mask_entry = instance.uuid;
    instances.push_back(instance);
    inventory.devices.push_back(instance);
  }
  apply_mask(inventory, {cuda_mask}, cuda_mask_rules, whole);
  Devices visible;
  for (const Device& device : inventory.devices) {
    for (const Device& instance : instances) {
      if (instance.id != device.id && before(instance.id, ":") != device.id) continue;
      if (Version(inventory.driver).major < 570) {
        inventory.devices = {instance};
        return;
      }
      visible.push_back(instance);
    }
    if (!device.is_split && !contains(device.id, ":")) visible.push_back(device);
  }
  inventory.devices = visible;
}

void note_unknown_order(Inventory& inventory) {
  if (get(host::environment(), "CUDA_DEVICE_ORDER") == "PCI_BUS_ID") return;
  for (const Device& device : inventory.devices) {
    if (device.name == inventory.devices[0].name) continue;
    inventory.findings.note("device-order-unknown",
                            "the GPUs differ, and CUDA may number them otherwise than nvidia-smi does",
                            "export CUDA_DEVICE_ORDER=PCI_BUS_ID");
    return;
  }
}

// A Jetson's GPU is part of its chip, and its nvidia-smi is absent or knows little.
void complete_jetson(Inventory& inventory) {
  const Table chips = {
      {"tegra210", "5.3"}, {"tegra186", "6.2"}, {"tegra194", "7.2"}, {"tegra234", "8.7"}, {"tegra264", "11.0"}};
  if (inventory.devices.empty()) add_device(inventory, "");
  Device& device = inventory.devices[0];
  device.name =
      either(device.name, before(host::read_head(host::system_path("/proc/device-tree/model")), View("\0", 1)));
  const string compatible = host::read_head(host::system_path("/proc/device-tree/compatible"));
  for (const auto& [chip, architecture] : chips) {
    if (contains(compatible, chip)) device.architecture = either(device.architecture, architecture);
  }
}

// Returns whether the tool answered.
bool list_without_library(Inventory& inventory, const string& tool) {
  const bool answered = !tool.empty() && ask_tool(inventory, tool, nvidia_queries(), parse_nvidia_query);
  if (tool.empty()) inventory.devices = devices_from_nodes("nvidia");
  if ((answered || tool.empty()) && host::exists(host::system_path("/etc/nv_tegra_release"))) {
    complete_jetson(inventory);
  }
  note_unknown_order(inventory);
  bool mig = contains(get(host::environment(), cuda_mask), "MIG-");
  for (const Device& device : inventory.devices) mig = mig || device.is_split;
  if (mig && answered) {
    apply_mask_with_mig(inventory, tool);
  } else {
    apply_mask(inventory, {cuda_mask}, cuda_mask_rules);
  }
  return answered;
}

}  // namespace

bool parse_nvidia_query(View text, Inventory& inventory) {
  Words header;
  Words drivers;
  for (const string& line : lines(text)) {
    if (starts_with(line, "WARNING:")) continue;
    const Words cells = fields(line, ',');
    if (header.empty()) {
      for (const string& cell : cells) header.push_back(trim(before(cell, "[")));
      continue;
    }
    if (cells.size() != header.size()) return false;
    Table row;
    for (size_t at = 0; at < cells.size(); ++at) row[header[at]] = known_value(cells[at]);
    if (has(header, "index") && number(row["index"]) < 0) return false;
    Device& device = add_device(inventory, row["name"], row["index"]);
    device.uuid = row["uuid"];
    device.architecture = Version(row["compute_cap"]).minor < 0 ? "" : Version(row["compute_cap"]).release();
    device.memory_mib = leading(row["memory.total"], digits);
    device.is_split = row["mig.mode.current"] == "Enabled";
    add_once(drivers, row["driver_version"]);
  }
  sort_naturally(drivers);
  inventory.driver = either(join(drivers), inventory.driver);
  return has(header, "name") && !inventory.devices.empty();
}

bool parse_nvidia_list(View text, Inventory& inventory) {
  Device gpu;
  for (const string& line : lines(text)) {
    const string entry = trim(before(line, "(UUID:"));
    if (starts_with(entry, "GPU ")) {
      gpu = add_device(inventory, after(entry, ":"), before(entry.substr(4), ":"));
    } else if (starts_with(entry, "MIG ") && !gpu.id.empty()) {
      add_device(inventory, fill("{} {}", {gpu.name, before(entry, "Device")}),
                 fill("{}:{}", {gpu.id, trim(after(entry, "Device"), " :")}));
    } else {
      return false;
    }
    inventory.devices.back().uuid = trim(after(line, "(UUID:"), " )");
  }
  return !inventory.devices.empty();
}

bool parse_nvidia_module(View text, Inventory& inventory) {
  for (const string& word : split(before(text, "\n"))) {
    if (inventory.driver.empty() && Version(word).minor >= 0) inventory.driver = word;
  }
  return !inventory.driver.empty();
}

void probe_nvidia(Inventory& inventory, Depth depth) {
  // Kunlun's driver brings a look-alike of nvidia-smi.
  if (has_node("xpuctrl") && !has_node("nvidiactl")) return;
  inventory.under_wsl = has_node("dxg");
  // The module's version says nothing where a compatibility package may stand in for its libraries.
  if (depth != Depth::files || host::find_path(host::system_root(), {"usr/local/cuda*/compat/libcuda.so*"}).empty()) {
    for (const char* file : {"/sys/module/nvidia/version", "/proc/driver/nvidia/version"}) {
      parse_nvidia_module(host::read_head(host::system_path(file)), inventory);
    }
  }
  const string tool = depth == Depth::files ? "" : find_device_tool({"nvidia-smi"});
  const LibraryAnswer answer = depth == Depth::files ? LibraryAnswer::absent : ask_library(inventory);
  if (answer == LibraryAnswer::refused) return;
  if (answer == LibraryAnswer::listed) {
    name_by_mask(inventory);
    if (depth != Depth::everything || tool.empty()) return;
    Inventory by_tool;
    const bool answered = ask_tool(by_tool, tool, nvidia_queries(), parse_nvidia_query);
    inventory.driver = either(by_tool.driver, inventory.driver);
    inventory.findings.add(by_tool.findings);
    if (!answered) return;
  } else if (!list_without_library(inventory, tool) || depth == Depth::list ||
             !ask_tool(inventory, tool, {""}, parse_nvidia_header)) {
    return;
  }
  if (depth == Depth::everything) ask_topology(inventory, tool, "topo -m");
}

}  // namespace accel
