// The child process that loads a library: a driver's for its devices, or any for the number that a function gives.
#include "cli/steps.h"
#include "probe/device_library.h"

namespace accel {
namespace {

int run_ask_library(System& system, const Arguments& arguments) {
  if (arguments.operands.size() == 2) {
    const char* file = arguments.operands[0].c_str();
    const size_t number = SharedLibrary{system, file, file}.call(size_t{0}, arguments.operands[1].c_str());
    system.print(Stream::output, std::to_string(number));
    return 0;
  }
  const DeviceKind* kind = device_kind_named(arguments.operands[0]);
  const bool has_library = kind != nullptr && kind->query_library != nullptr;
  system.print(Stream::output, library_answer_text(has_library ? kind->query_library(system) : LibraryAnswer()));
  return 0;
}

}  // namespace

Subcommand ask_library_command() {
  return {"ask-library", run_ask_library, nullptr, {}, Operands::several, "KIND | FILE FUNCTION"};
}

}  // namespace accel
