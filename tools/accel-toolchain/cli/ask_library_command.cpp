// The child process that loads a driver's library.
#include "cli/steps.h"
#include "probe/device_library.h"

namespace accel {
namespace {

int run_ask_library(System& system, const Arguments& arguments) {
  const DeviceKind* kind = device_kind_named(arguments.operands[0]);
  const bool has_library = kind != nullptr && kind->query_library != nullptr;
  system.print(Stream::output, library_answer_text(has_library ? kind->query_library(system) : LibraryAnswer()));
  return 0;
}

}  // namespace

Subcommand ask_library_command() { return {"ask-library", run_ask_library, nullptr, {}, Operands::one, "KIND"}; }

}  // namespace accel
