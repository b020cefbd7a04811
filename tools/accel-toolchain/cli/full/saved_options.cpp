#include "cli/full/saved_options.h"

#include "base/errors.h"
#include "choose/choose.h"
#include "cli/option_values.h"
#include "cli/variables.h"
#include "report/saved_machine.h"

namespace accel {

Machine replayed_machine(System& system, const Arguments& arguments) {
  const Strings judging = split("arch allow style label strict runtime");
  for (const auto& entry : arguments.options) {
    if (has(judging, entry.first) || has(split("replay json markdown properties shell"), entry.first)) continue;
    throw UsageError(format("--{} needs a live machine; with --replay, the request can be changed by --{}",
                            {entry.first, join(judging, ", --")}));
  }
  Machine machine = load_machine(system, typed_path(system, *arguments.if_given("replay")));
  // An earlier release saved more than is shown now.
  machine.request.environment = build_variables(machine.request.environment);
  add_secrets(machine.request, system.secrets);
  const auto on_command_line = [&](const string& option) -> optional<Setting> {
    if (trim(get(arguments.options, option)).empty()) return {};
    return Setting{"--" + option, get(arguments.options, option)};
  };
  read_judging_options(on_command_line, machine.request);
  if (const optional<Setting> shell = on_command_line("shell")) {
    machine.snapshot.platform.shell = static_cast<Shell>(position_among(*shell, shell_names()));
    system.set_shell(machine.snapshot.platform.shell);
  }
  if (arguments.given("runtime")) machine.request.runtime = true;
  return machine;
}

Plan plan_or_replay(System& system, const Arguments& arguments, Machine& machine) {
  if (arguments.given("replay")) {
    machine = replayed_machine(system, arguments);
    return choose(machine);
  }
  machine.request = read_request(system, arguments);
  return plan_build(system, arguments, machine);
}

void save_if_asked(System& system, const Arguments& arguments, const Machine& machine) {
  if (const optional<string> path = arguments.if_given("save")) {
    save_machine(system, machine, typed_path(system, *path));
    if (*path == "-") system.send_output_to_errors();
  }
}

}  // namespace accel
