// The kinds that need no more than a tool's table or a count of nodes: MUSA, Kunlun, Cambricon and Graphcore.
#include "base/settings.h"
#include "devices/mask.h"
#include "devices/probes.h"
#include "devices/tool.h"

namespace accel {
namespace {

// Returns the tool if it answered.
string list_devices(Inventory& inventory, Depth depth, View tools, View node_prefix, ToolParser parse) {
  const string tool = depth == Depth::files ? "" : find_device_tool(split(tools));
  if (tool.empty()) inventory.devices = devices_from_nodes(node_prefix);
  const bool answered = !tool.empty() && ask_tool(inventory, tool, {""}, parse);
  apply_mask(inventory, {inventory.mask}, common_mask_rules);
  return answered ? tool : string();
}

// The form that these tools print when asked for details.
void add_by_product_name(View text, Inventory& inventory) {
  for (const string& name : labelled_values(text, "Product Name")) add_device(inventory, name);
}

}  // namespace

bool parse_mthreads_gmi(View text, Inventory& inventory) {
  inventory.driver = known_value(word_after(text, "Driver Version"));
  for (const string& line : lines(before(text, "Processes"))) {
    const string id = leading(line, digits);
    if (id.empty() || !contains(line, "|")) continue;
    add_device(inventory, before(line.substr(id.size()), "|"), id).memory_mib = leading(after(line, "MiB("), digits);
  }
  add_by_product_name(text, inventory);
  const Table generations = {
      {"S80", "mp_21"}, {"S3000", "mp_21"}, {"S90", "mp_22"}, {"S4000", "mp_22"}, {"S5000", "mp_31"}};
  for (Device& device : inventory.devices) {
    device.architecture = get(generations, after(device.name, "MTT "));
    device.memory_mib = either(device.memory_mib, leading(labelled_value(text, "Total"), digits));
  }
  return !inventory.devices.empty();
}

bool parse_xpu_smi(View text, Inventory& inventory) {
  inventory.driver = known_value(word_after(text, "Driver Version"));
  for (const string& line : lines(text)) {
    const Words cells = table_cells(line);
    if (cells.size() < 3 || fields(cells[1], ':').size() != 3) continue;
    const string id = leading(cells[0], digits);
    // xpu_smi has a column for the model; xpu-smi puts it after the number, two blanks before the next value.
    const string name = id == cells[0] ? cells[2] : before(trim(cells[0].substr(id.size())), "  ");
    if (!id.empty()) add_device(inventory, name, id);
  }
  add_by_product_name(text, inventory);
  for (Device& device : inventory.devices) device.architecture = labelled_value(text, "Product Architecture");
  return !inventory.devices.empty();
}

bool parse_cnmon(View text, Inventory& inventory) {
  string driver = either(labelled_value(text, "Driver"),
                         starts_with(word_after(text, "Driver"), "v") ? word_after(text, "Driver") : "");
  for (const string& line : lines(before(text, "Processes"))) {
    const Words cells = table_cells(line);
    const Words words = cells.size() == 3 ? split(cells[0]) : Words();
    if (words.size() < 3 || number(words[0]) < 0 || !starts_with(words[2], "MLU")) continue;
    add_device(inventory, words[2], words[0]);
    if (driver.empty() && contains(cells[1], " v")) driver = split(cells[1]).back();
  }
  add_by_product_name(text, inventory);
  inventory.driver = trim(driver, "v");
  return !inventory.devices.empty();
}

bool parse_gc_info(View text, Inventory& inventory) {
  for (const string& line : lines(text)) {
    // A "Multi IPU" entry is a group of the others.
    if (starts_with(trim(line), "-+- Id:") && !contains(line, "Multi IPU")) {
      add_device(inventory, "", leading(after(line, "["), digits));
    }
  }
  return contains(text, "Graphcore device listing");
}

void probe_musa(Inventory& inventory, Depth depth) {
  const string tool = list_devices(inventory, depth, "mthreads-gmi mthreads-smi", "mtgpu.", parse_mthreads_gmi);
  if (!tool.empty() && depth == Depth::everything) ask_topology(inventory, tool, "topo -m");
}

void probe_kunlun(Inventory& inventory, Depth depth) {
  // Intel has a tool called xpu-smi too.
  if (has_node("xpuctrl") || !devices_from_nodes("xpu").empty()) {
    list_devices(inventory, depth, "xpu-smi xpu_smi", "xpu", parse_xpu_smi);
  }
}

void probe_cambricon(Inventory& inventory, Depth depth) {
  list_devices(inventory, depth, "cnmon", "cambricon_dev", parse_cnmon);
}

void probe_graphcore(Inventory& inventory, Depth depth) {
  const string tool = depth == Depth::files ? "" : find_device_tool({"gc-info"});
  if (!tool.empty()) ask_tool(inventory, tool, {"-l"}, parse_gc_info);
}

}  // namespace accel
