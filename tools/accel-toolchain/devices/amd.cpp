// AMD's GPUs: from the kernel's topology, or from a tool where there is none, as under WSL.
#include <cstdio>
#include <cstdlib>

#include "base/paths.h"
#include "base/settings.h"
#include "devices/mask.h"
#include "devices/probes.h"
#include "devices/tool.h"
#include "host/environment.h"
#include "host/files.h"
#include "host/system.h"

namespace accel {
namespace {

string kfd_property(View text, View name) {
  for (const string& line : lines(text)) {
    const Words words = split(line);
    if (words.size() == 2 && words[0] == name) return words[1];
  }
  return {};
}

// False if the kernel has no topology.
bool list_kfd_nodes(Inventory& inventory) {
  Words nodes = host::find_paths(host::system_root(), {"sys/class/kfd/kfd/topology/nodes/[0-9]*"});
  sort_naturally(nodes);
  size_t position = 0;
  size_t forbidden = 0;
  for (const string& node : nodes) {
    const host::FileText properties = host::read_text(node + "/properties");
    Inventory one;
    if (properties.problem.empty() && !parse_kfd_node(properties.text, one)) {
      inventory.devices.clear();
      probe_failed(inventory, node + "/properties", "has an unknown format");
      return true;
    }
    // A container sees every node, but can neither read nor open the GPUs that it was not given.
    if (properties.problem.empty() && one.devices.empty()) continue;
    const string id = std::to_string(position++);
    const string minor = kfd_property(properties.text, "drm_render_minor");
    if (one.devices.empty() || (number(minor) > 0 && !has_node("dri/renderD" + minor)) || !has_node("kfd")) continue;
    if (!host::may_read_and_write(host::system_path("/dev/kfd")) ||
        (number(minor) > 0 && !host::may_read_and_write(host::system_path("/dev/dri/renderD" + minor)))) {
      ++forbidden;
      continue;
    }
    Device& device = inventory.devices.emplace_back(one.devices[0]);
    device.id = id;
    device.name =
        trim(host::read_head(host::system_path(fill("/sys/class/drm/renderD{}/device/product_name", {minor}))));
  }
  if (forbidden > 0 && inventory.devices.empty()) {
    inventory.findings.warn("probe-failed", "this user may not open /dev/kfd or the GPUs in /dev/dri",
                            "Join their groups and log in again:\n  sudo usermod -aG render,video \"$USER\"");
  }
  return !nodes.empty();
}

// A list of devices without the kernel's topology, from the first tool that is installed.
void list_by_tool(Inventory& inventory) {
  const string tool = find_device_tool(split("rocminfo amd-smi rocm-smi"));
  const Table questions = {{"amd-smi", "list"}, {"rocm-smi", "--showproductname --showdriverversion --json"}};
  if (!tool.empty()) ask_tool(inventory, tool, {get(questions, base_name(tool))}, parse_amd_tool);
}

void add_report_details(Inventory& inventory) {
  const string rocm_smi = find_device_tool({"rocm-smi"});
  const string tool = either(rocm_smi, find_device_tool({"amd-smi"}));
  if (tool.empty()) return;
  if (inventory.driver.empty()) {
    Inventory details;
    const bool answered =
        ask_tool(details, tool, {rocm_smi.empty() ? "version" : "--showdriverversion --csv"}, parse_amd_tool);
    inventory.driver = details.driver;
    inventory.findings.add(details.findings);
    if (!answered) return;
  }
  ask_topology(inventory, tool, rocm_smi.empty() ? "topology" : "--showtopotype");
}

}  // namespace

bool parse_kfd_node(View text, Inventory& inventory) {
  const long target = number(kfd_property(text, "gfx_target_version"));
  const long units = number(kfd_property(text, "simd_count"));
  if (target <= 0 && units <= 0) return target == 0 || units == 0;
  Device& device = add_device(inventory, "");
  char spelled[48];
  std::snprintf(spelled, sizeof spelled, "gfx%ld%lx%lx", target / 10000, target / 100 % 100, target % 100);
  if (target > 0) device.architecture = spelled;
  const unsigned long long unique = std::strtoull(kfd_property(text, "unique_id").c_str(), nullptr, 10);
  std::snprintf(spelled, sizeof spelled, "GPU-%016llx", unique);
  if (unique != 0) device.uuid = spelled;
  return true;
}

bool parse_amd_tool(View text, Inventory& inventory) {
  const string driver = either(word_after(text, "amdgpu version"), word_after(text, "ROCk module version"));
  // rocm-smi's two CSV shapes, its plain line and its JSON all have the value last.
  const string rest = replace_all(after(text, "Driver version"), "cardsystem", "");
  inventory.driver =
      either(known_value(either(driver, word_after("," + trim(rest, " \n\",:"), ","))), inventory.driver);

  for (const string& agent : fields(replace_all(text, "\nAgent ", "\f"), '\f')) {
    const string type = labelled_value(agent, "Device Type");
    if (type != "GPU" && type != "DCU") continue;
    Device& device = add_device(inventory, labelled_value(agent, "Marketing Name"));
    device.architecture = labelled_value(agent, "Name");
    if (labelled_value(agent, "Uuid") != "GPU-XX") device.uuid = labelled_value(agent, "Uuid");
  }
  for (const string& id : labelled_values(text, "GPU")) {
    if (number(id) >= 0) add_device(inventory, "", id);
  }
  for (const string& card : fields(replace_all(text, "\"card", "\f"), '\f')) {
    const string id = leading(card, digits);
    if (id.empty() || !starts_with(card.substr(id.size()), "\"")) continue;
    const string name = before(trim(after(card, "\"Device Name\":"), " \""), "\"");
    add_device(inventory, name, id).architecture = word_after(card, "\"GFX Version\"");
  }
  return !inventory.devices.empty() || !inventory.driver.empty() || contains(text, "HSA Agents") ||
         contains(text, "AMDSMI");
}

void probe_amd(Inventory& inventory, Depth depth) {
  inventory.driver = trim(host::read_head(host::system_path("/sys/module/amdgpu/version")));
  const bool from_kernel = list_kfd_nodes(inventory);
  const bool wsl =
      has_node("dxg") && !host::find_path(host::system_root(), {"opt/rocm*/lib/libhsa-runtime64.so*"}).empty();
  if (!from_kernel && depth != Depth::files && (has_node("kfd") || wsl)) list_by_tool(inventory);
  if (inventory.devices.empty()) return;
  if (depth == Depth::everything) add_report_details(inventory);
  // The driver that comes with the kernel has no version of its own.
  if (from_kernel && inventory.driver.empty()) inventory.driver = host::kernel_release();
  // HIP counts within what ROCR leaves, and falls back on CUDA's variable.
  apply_mask(inventory, {"ROCR_VISIBLE_DEVICES"}, rocr_mask_rules);
  apply_mask(inventory, {inventory.mask, "CUDA_VISIBLE_DEVICES"}, hip_mask_rules);
}

}  // namespace accel
