#include "output/report.h"

#include "base/quoting.h"
#include "output/devices.h"
#include "output/verdict.h"

namespace accel {
namespace {

// Reports get pasted in public, so only variables that bear on a build are shown, and none that may be a secret.
bool is_reported(const string& name) {
  for (const string& word : split("TOKEN SECRET KEY PASS CREDENTIAL AUTH")) {
    if (contains(name, word)) return false;
  }
  for (const string& start :
       split("ACCEL_ CUDA NVCC_ NVIDIA_VISIBLE NCCL_ TORCH_ PYTORCH_ ROCM_ ROCR_ HIP HSA_ ASCEND_ MUSA_ PADDLE_XCCL")) {
    if (starts_with(name, start)) return true;
  }
  return ends_with(name, "_VISIBLE_DEVICES") || has(flag_variables(), name) ||
         has(split("CC CXX PATH LD_LIBRARY_PATH PYTHONPATH VIRTUAL_ENV CONDA_PREFIX CMAKE_PREFIX_PATH SOC_VERSION"),
             name);
}

Json device_groups(const Inventories& inventories) {
  Json groups = Json::array();
  for (const Inventory& inventory : inventories) {
    Words done;
    for (const Device& device : inventory.devices) {
      if (has(api_kinds(), inventory.kind) || has(done, device.id)) continue;
      Words ids;
      for (const Device& other : inventory.devices) {
        if (other.name == device.name && other.architecture == device.architecture) ids.push_back(other.id);
      }
      append(done, ids);
      groups.push(Json()
                      .set("kind", inventory.kind)
                      .set("ids", ids)
                      .set("name", device.name)
                      .set("architecture", device.architecture));
    }
  }
  return groups;
}

string fenced(const string& text) {
  string fence = "```";
  while (contains(text, fence)) fence += '`';
  return fill("{}text\n{}\n{}\n", {fence, trim(text, "\n"), fence});
}

string cell_text(const Json& value) {
  Words parts;
  for (const Json& item : value.items) parts.push_back(item.text);
  return value.kind == Json::Kind::null
             ? "-"
             : replace_all(printable(value.items.empty() ? value.text : join(parts, ",")), "\n", "\\n");
}

string markdown_cell(const string& text) {
  string escaped;
  for (const char letter : text) {
    if (View("\\`*[]<>|&~$").find(letter) != View::npos) escaped += '\\';
    escaped += letter;
  }
  // Within a word an underscore is not emphasis.
  return replace_all(replace_all(starts_with(escaped, "_") ? "\\" + escaped : escaped, "/_", "/\\_"), " _", " \\_");
}

// An object gives a row for each member, and an array a row for each of its objects.
string table_text(const Json& section, bool markdown) {
  const bool listing = section.kind == Json::Kind::array;
  std::vector<Words> rows;
  if (listing || markdown) rows.push_back(listing ? Words() : Words{"name", "value"});
  for (const Json& item : section.items) {
    Words& row = rows.emplace_back(listing ? Words() : Words{item.key, cell_text(item)});
    for (size_t at = 0; listing && at < item.items.size(); ++at) {
      add_once(rows[0], item.items[at].key);
      row.push_back(cell_text(item.items[at]));
    }
  }
  if (!markdown) return columns_text(rows, "  ");
  rows.insert(rows.begin() + 1, Words(rows[0].size(), "---"));
  string text;
  for (const Words& row : rows) {
    for (const string& cell : row) text += fill("| {} ", {markdown_cell(cell)});
    text += "|\n";
  }
  return text;
}

}  // namespace

Json report_json(const Request& request, const Facts& facts, const Verdict& verdict, const Table& packages,
                 const Table& system) {
  Json drivers = Json::array();
  Table topology;
  for (const Inventory& inventory : facts.inventories) {
    if (!inventory.topology.empty()) topology[inventory.kind] = inventory.topology;
    if (inventory.driver.empty() && inventory.api_version.empty()) continue;
    drivers.push(
        Json().set("kind", inventory.kind).set("version", inventory.driver).set("api_version", inventory.api_version));
  }
  Json variables = Table();
  for (const auto& [name, value] : request.environment) {
    // An empty mask hides every device, so empty is a value here.
    if (is_reported(name)) variables.set(name, value).items.back().kind = Json::Kind::text;
  }
  const Python& python = facts.python;
  Json report = verdict_json(facts, verdict);
  report.set("python", python.executable.empty()
                           ? Json()
                           : Json().set("executable", python.executable).set("version", python.version));
  report.set("drivers", drivers).set("device_groups", device_groups(facts.inventories));
  report.set("devices", devices_json(facts.inventories, false)).set("apis", devices_json(facts.inventories, true));
  return report.set("topology", topology).set("packages", packages).set("environment", variables).set("system", system);
}

string report_text(const Json& report, const string& verdict, bool markdown) {
  string text = markdown ? "### Verdict\n\n" + fenced(verdict) : verdict;
  for (const string& entry :
       split("python=Python;torch=torch;toolkit=Chosen toolkit;candidates=Toolkits;drivers=Drivers;"
             "device_groups=Devices by model;devices=Devices;apis=APIs;topology=Topology;"
             "packages=Packages;environment=Environment;system=System",
             ";")) {
    const Json* section = report.items.data();
    while (section->key != before(entry, "=")) ++section;
    text += fill(markdown ? "\n### {}\n\n" : "\n{}\n", {after(entry, "=")});
    if (section->items.empty()) {
      text += markdown ? "none\n" : "  none\n";
    } else if (section->key != "topology") {
      text += table_text(*section, markdown);
    } else {
      for (const Json& table : section->items) {
        text +=
            markdown ? fenced(fill("{}:\n{}", {table.key, table.text})) : fill("  {}:\n{}\n", {table.key, table.text});
      }
    }
  }
  return text;
}

}  // namespace accel
