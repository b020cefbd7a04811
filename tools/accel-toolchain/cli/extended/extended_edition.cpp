#include "binaries/health_probe.h"
#include "cli/editions.h"
#include "cli/grammar.h"

namespace accel {
namespace {

Edition make_extended_edition() {
  Edition edition = core_edition();
  edition.subcommands.push_back(plan_tests_command());
  edition.subcommands.push_back(run_test_command());
  edition.subcommands.push_back(install_command());
  edition.add_health = add_health;
  return edition;
}

}  // namespace

const Edition& extended_edition() {
  static const Edition edition = make_extended_edition();
  return edition;
}

}  // namespace accel
