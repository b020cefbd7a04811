// devices, and the child process behind it.
#include "output/devices.h"

#include "base/errors.h"
#include "cli/commands.h"
#include "cli/request.h"
#include "decide/sharing.h"
#include "devices/library.h"
#include "host/system.h"
#include "output/settings.h"
#include "output/verdict.h"

namespace accel {
namespace {

// A launcher works with one kind: the first that has devices, else the processor.
Inventory launcher_inventory(const Inventories& inventories, const string& kind) {
  for (const Inventory& inventory : inventories) {
    if (!inventory.devices.empty()) return inventory;
  }
  if (!kind.empty()) return inventories[0];
  Inventory processor;
  processor.kind = "cpu";
  processor.worker_flag = "FLAGS_selected_cpus";
  processor.devices.emplace_back().id = "0";
  return processor;
}

string selection_text(const Arguments& arguments, const Request& request, const Inventory& inventory) {
  const Words ids = bounded_list({get(arguments.options, "select"), "--select"});
  if (inventory.kind == "cpu" && !ids.empty() && ids[0] != "all") {
    throw Failure(fill("device {} is not visible, nor is any accelerator", {ids[0]}));
  }
  const Positions positions = select_devices(inventory, ids);
  const Table variables = worker_environment(inventory, positions, request.environment);
  Words numbers;
  for (const size_t position : positions) numbers.push_back(std::to_string(position));
  if (arguments.given("json")) {
    return json_document().set("kind", inventory.kind).set("selected", numbers).set("environment", variables).dump() +
           "\n";
  }
  return arguments.given("env") ? shell_exports(variables) : join(numbers, ",") + "\n";
}

}  // namespace

int run_devices(const Arguments& arguments) {
  const Request request = make_request(arguments);
  const bool selecting = arguments.given("select") || arguments.given("env");
  const Words kinds = selecting ? device_kinds() : all_kinds();
  const string kind = one_of({get(arguments.options, "kind"), "--kind"}, kinds);
  const Inventories inventories = probe_devices(kind.empty() ? kinds : Words{kind}, Depth::list);
  Findings findings;
  for (const Inventory& inventory : inventories) findings.add(inventory.findings);
  if (selecting) {
    report_findings(findings);
    host::print(selection_text(arguments, request, launcher_inventory(inventories, kind)));
  } else if (arguments.given("json")) {
    Json json = json_document();
    json.set("devices", devices_json(inventories, false)).set("apis", devices_json(inventories, true));
    host::print(json.set("findings", findings_json(findings)).dump() + "\n");
  } else {
    host::print(devices_text(inventories) + findings_text(findings, Severity::note, host::wants_colour(false)));
  }
  return 0;
}

int run_ask_library(const Arguments& arguments) {
  host::print(answer_from_library(arguments.operands[0]));
  return 0;
}

}  // namespace accel
