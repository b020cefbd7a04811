// For each step of a build that needs the environment in which it was configured.
#include "base/errors.h"
#include "base/quoting.h"
#include "cli/steps.h"
#include "probe/probe.h"

namespace accel {
namespace {

int run_launch(System& system, const Arguments& arguments) {
  const Path& file = arguments.required("environment");
  const optional<string> saved = Probe(system).read_text(file);
  if (!saved) throw Failure(format("{} is missing; run CMake again", {file}));
  StringMap variables;
  for (const string& line : lines(*saved)) {
    if (!after(line, "=").empty()) variables[before(line, "=")] = percent_decoded(after(line, "="));
  }
  return start_command(system, arguments.operands, {variables});
}

}  // namespace

Subcommand launch_command() {
  return {"launch", run_launch, nullptr, {{"environment", "FILE"}}, Operands::command, "-- COMMAND..."};
}

}  // namespace accel
