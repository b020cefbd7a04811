#include <new>

#include "base/errors.h"
#include "base/quoting.h"
#include "cli/arguments.h"
#include "host/process.h"
#include "host/system.h"

namespace accel {
namespace {

int dispatch(Words words) {
  if (words.empty()) {
    host::print_error(help_text(nullptr));
    return 2;
  }
  if (words[0] == "--version") {
    host::print("accel-toolchain " ACCEL_PRODUCT_VERSION "\n");
    return 0;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    host::print(help_text(words.size() > 1 ? parse_arguments({words[1], "--help"}).command : nullptr));
    return 0;
  }
  const Arguments arguments = parse_arguments(words);
  if (!arguments.given("help")) return arguments.command->run(arguments);
  host::print(help_text(arguments.command));
  return 0;
}

int complain(View message, int status) {
  host::print_error(fill("accel-toolchain: {}\n", {printable(message)}));
  return status;
}

}  // namespace
}  // namespace accel

int main(int argc, char** argv) {
  try {
    accel::host::kill_children_on_signal();
    accel::host::set_own_path(argv[0]);
    const int status = accel::dispatch(accel::Words(argv + 1, argv + argc));
    return accel::host::flush_output() ? status : accel::complain("cannot write the result to stdout", 1);
  } catch (const accel::UsageError& error) {
    return accel::complain(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return accel::complain("out of memory", 1);
  } catch (const std::exception& error) {
    return accel::complain(error.what(), 1);
  }
}
