// For each step of a build that needs the environment in which it was configured.
#include "base/errors.h"
#include "base/json.h"
#include "cli/steps.h"
#include "probe/probe.h"

namespace accel {
namespace {

int run_launch(System& system, const Arguments& arguments) {
  const Path& file = arguments.required("environment");
  const ParsedJson saved = parse_json(Probe(system).read_text(file).value_or(""));
  if (saved.error) throw Failure(format("{} is missing or damaged; run CMake again", {file}));
  StringMap variables;
  for (const Json& variable : saved.value.items) {
    if (!variable.text.empty()) variables[variable.key] = variable.text;
  }
  return start_command(system, arguments.operands, {variables});
}

}  // namespace

Subcommand launch_command() {
  return {"launch", run_launch, nullptr, {{"environment", "FILE"}}, Operands::command, "-- COMMAND..."};
}

}  // namespace accel
