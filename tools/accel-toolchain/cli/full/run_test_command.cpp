// For accel_add_test: skips a test, or becomes it.
#include "cli/full/full_commands.h"
#include "testing/test_runs.h"

namespace accel {
namespace {

int run_test(System& system, const Arguments& arguments) {
  constexpr int skip_status = 77;
  CapabilityProbe probe(system, read_request(system, arguments),
                        {arguments.flags, option_value(system, arguments, "record")});
  TestNeeds needs;
  needs.requirements = list_items(get(arguments.options, "requires"));
  needs.gpus = static_cast<size_t>(parse_number(get(arguments.options, "gpus")).value_or(0));
  const TestStart start = prepare_test(probe, needs);
  if (start.reasons.empty()) return start_command(system, arguments.operands, {start.environment});
  const char* outcome = start.is_required ? "Failed, because of ACCEL_REQUIRE" : "Skipped";
  print_line(system, format("{}: {}", {outcome, join(start.reasons, "; ")}));
  return start.is_required ? 1 : skip_status;
}

}  // namespace

Subcommand run_test_command() {
  const Options options = {
      flag_option, record_option, {"cmake-flag", "NAME=HEX"}, {"requires", "LIST"}, {"gpus", "COUNT"}};
  return {"run-test", run_test, nullptr, options, Operands::command, "-- COMMAND..."};
}

}  // namespace accel
