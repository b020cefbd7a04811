// For accel_add_test. Each operand is GPUS/PERCENT/REQUIREMENTS. Prints each test's RESOURCE_GROUPS, or "none".
#include "cli/full/full_commands.h"
#include "testing/placement.h"
#include "testing/test_runs.h"

namespace accel {
namespace {

TestNeeds read_test_needs(const string& operand) {
  const string rest = after(operand, "/");
  TestNeeds needs;
  needs.gpus = static_cast<size_t>(leading_number(operand).value_or(0));
  needs.percent = leading_number(rest).value_or(needs.percent);
  needs.requirements = list_items(after(rest, "/"));
  return needs;
}

int run_plan_tests(System& system, const Arguments& arguments) {
  CapabilityProbe probe(system, read_request(system, arguments), {});
  bool shares_devices = false;
  for (const string& operand : arguments.operands) {
    const optional<string> groups = plan_test(probe, read_test_needs(operand));
    shares_devices = shares_devices || groups;
    print_line(system, groups.value_or("none"));
  }
  if (shares_devices) system.write_file(arguments.required("out"), ctest_resources(probe.machine().inventories));
  return 0;
}

}  // namespace

Subcommand plan_tests_command() {
  return {"plan-tests", run_plan_tests, nullptr, {{"out", "FILE"}}, Operands::several, "--out FILE TEST..."};
}

}  // namespace accel
