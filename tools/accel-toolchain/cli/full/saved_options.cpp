#include "cli/full/saved_options.h"

#include "base/errors.h"
#include "choose/choose.h"
#include "report/saved_machine.h"

namespace accel {

Machine replayed_machine(const System& system, const Arguments& arguments) {
  const Strings judging = split("arch allow style label strict runtime");
  for (const auto& entry : arguments.options) {
    if (has(judging, entry.first) || has(split("replay json markdown properties"), entry.first)) continue;
    throw UsageError(format("--{} needs a live machine; with --replay, the request can be changed by --{}",
                            {entry.first, join(judging, ", --")}));
  }
  Machine machine = load_machine(system, typed_path(system, *arguments.if_given("replay")));
  const auto on_command_line = [&](const string& option) -> optional<Setting> {
    if (trim(get(arguments.options, option)).empty()) return {};
    return Setting{"--" + option, get(arguments.options, option)};
  };
  read_judging_options(on_command_line, machine.request);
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
  }
}

}  // namespace accel
