#include "choose/choose.h"
#include "cli/full/full_commands.h"
#include "output/full/for_programs.h"
#include "probe/machine.h"
#include "report/report.h"
#include "testing/placement.h"

namespace accel {
namespace {

void print_selection(System& system, const Arguments& arguments, const Inventory& inventory) {
  const Positions positions =
      select_devices(inventory, bounded_list(Setting{"--select", get(arguments.options, "select")}));
  const StringMap variables = worker_environment(inventory, positions, system.environment());
  Strings numbers;
  for (const size_t position : positions) numbers.push_back(std::to_string(position));
  if (arguments.given("json")) {
    Json environment = Json::object();
    for (const auto& [name, value] : variables) environment.set(name, non_empty(value));
    system.print_json(
        json_document().set("kind", inventory.kind).set("selected", numbers).set("environment", environment));
  } else if (arguments.given("env")) {
    system.print_verbatim(variables_script(system.platform().shell, {variables}));
  } else {
    print_line(system, join(numbers, ","));
  }
}

int run_devices(System& system, const Arguments& arguments) {
  const Request request = read_request(system, arguments);
  const bool is_selecting = arguments.given("select") || arguments.given("env");
  Strings kinds = is_selecting ? accelerator_kinds(request.environment) : all_kinds(request.environment);
  const Setting named = {"--kind", unquote(get(arguments.options, "kind"))};
  if (!named.value.empty()) kinds = {kinds[position_among(named, kinds)]};
  const Inventories inventories = probe_devices(system, kinds, Depth::list, named_toolkit_folders(request));
  Findings findings;
  for (const Inventory& inventory : inventories) findings.add(inventory_findings(inventory));

  if (is_selecting) {
    print_problems(system, findings, system.platform());
    print_selection(system, arguments, launcher_inventory(inventories, !named.value.empty()));
  } else if (arguments.given("json")) {
    Json json = json_document();
    json.set("devices", accelerators_json(inventories)).set("apis", api_devices_json(inventories));
    system.print_json(json.set("findings", findings_json(findings, system.platform())));
  } else {
    const TextStyle style = style_for(system, Stream::output, system.platform());
    system.print(Stream::output, devices_text(inventories) + findings_text(findings, style));
  }
  return 0;
}

}  // namespace

Subcommand devices_command() {
  const Options options = {json_option,
                           {"select", "IDS", "Prints these ids as the process numbers them"},
                           {"env", nullptr, "Prints the exports that confine a worker to the selected devices"},
                           {"kind", "KIND", "Looks at this kind of device alone"}};
  return {"devices", run_devices, "List the devices that a process started now would see", options};
}

}  // namespace accel
