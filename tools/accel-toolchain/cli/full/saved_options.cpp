// --save and --replay.
#include "cli/full/full_commands.h"

#include "base/errors.h"
#include "cli/option_values.h"
#include "cli/request_reader.h"
#include "report/report.h"
#include "report/saved_machine.h"

namespace accel {

Machine replayed_machine(System& system, const Arguments& arguments) {
  Strings judging;
  for (const Option& option : common_options()) {
    if (option.is(Option::in_replay)) judging.emplace_back(option.name);
  }
  judging.emplace_back("runtime");
  for (const auto& entry : arguments.options) {
    if (has(judging, entry.first) || has(split("replay json markdown properties shell settings trace"), entry.first)) {
      continue;
    }
    throw UsageError(format("--{} needs a live machine; with --replay, the request can be changed by --{}",
                            {entry.first, join(judging, ", --")}));
  }
  Machine machine = load_machine(system, typed_path(system, *arguments.if_given("replay")));
  // An earlier release saved more than is shown now.
  machine.request.environment = build_variables(machine.request.environment);
  add_secrets(machine.request, system.secrets);
  read_options(system, arguments, machine.request);
  if (const optional<Setting> shell = option_value(system, arguments, "shell")) {
    machine.snapshot.platform.shell = static_cast<Shell>(position_among(*shell, shell_names()));
    system.set_shell(machine.snapshot.platform.shell);
  }
  if (arguments.given("runtime")) machine.request.runtime = true;
  return machine;
}

void save_with_details(System& system, const Path& path, Machine& machine) {
  if (!machine.snapshot.system.kernel) machine.snapshot.system = probe_system_details(system);
  save_machine(system, machine, typed_path(system, path));
  if (path == "-") system.send_output_to_errors();
}

}  // namespace accel
