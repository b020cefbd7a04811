// Ascend's chips, numbered as the runtime numbers them; a card may carry several.
#include "base/settings.h"
#include "devices/mask.h"
#include "devices/probes.h"
#include "devices/tool.h"
#include "host/environment.h"
#include "host/files.h"

namespace accel {
namespace {

void add_chip(Inventory& inventory, const string& name, View id = "") {
  Device& chip = add_device(inventory, name, id);
  const string model = trim(starts_with(name, "Ascend") ? name.substr(6) : name);
  // A bare 910 is a whole series, which does not say what to build for.
  if (!leading(model, digits).empty() && model != "910") chip.architecture = "Ascend" + model;
}

// `info -m`: card, chip, logical id, in newer drivers a physical id, and the name. A controller has no logical id.
void parse_mapping(View text, Inventory& inventory) {
  const size_t numbers = contains(text, "Phy-ID") ? 4 : 3;
  for (const string& line : lines(text)) {
    Words words = split(line);
    if (words.size() <= numbers || number(words[2]) < 0) continue;
    const string id = words[2];
    words.erase(words.begin(), words.begin() + static_cast<long>(numbers));
    add_chip(inventory, join(words, " "), id);
  }
}

// `info`: two lines for each chip, the second of them with its bus address.
void parse_overview(View text, Inventory& inventory) {
  Words previous;
  for (const string& line : lines(before(text, "Process id"))) {
    const Words cells = table_cells(line);
    const bool has_bus = cells.size() >= 3 && fields(cells[cells.size() - 2], ':').size() == 3;
    if (has_bus && previous.size() >= 2 && number(previous[0]) >= 0) add_chip(inventory, previous[1]);
    previous = split(line, "| ");
  }
}

}  // namespace

bool parse_npu_smi(View text, Inventory& inventory) {
  if (contains(text, "Chip Logic ID")) parse_mapping(text, inventory);
  parse_overview(text, inventory);
  // `info -l` and `info -t board`.
  for (const string& count : labelled_values(text, "Chip Count")) {
    for (long chip = 0; chip < number(count) && chip < 64; ++chip) {
      add_chip(inventory, labelled_value(text, "Chip Name"));
    }
  }
  const string header = contains(text, "npu-smi") ? word_after(text, " Version:") : "";
  inventory.driver = either(inventory.driver, either(labelled_value(text, "Software Version"), header));
  return !inventory.devices.empty();
}

void probe_ascend(Inventory& inventory, Depth depth) {
  const string file =
      host::find_path(host::system_root(), {"usr/local/Ascend/driver/version.info", "var/davinci/driver/version.info"});
  inventory.driver = assigned_value(host::read_head(file), "Version");
  const string tool = depth == Depth::files ? "" : find_device_tool({"npu-smi"});
  if (tool.empty()) {
    for (size_t count = devices_from_nodes("davinci").size(); count > 0; --count) add_device(inventory, "");
  } else if (ask_tool(inventory, tool, {"info -m", "info", "info -l"}, parse_npu_smi) && depth == Depth::everything) {
    Inventory overview;
    if (inventory.driver.empty() && ask_tool(overview, tool, {"info"}, parse_npu_smi)) {
      inventory.driver = overview.driver;
    }
    ask_topology(inventory, tool, "info -t topo");
  }
  apply_mask(inventory, {inventory.mask}, ascend_mask_rules);
}

}  // namespace accel
