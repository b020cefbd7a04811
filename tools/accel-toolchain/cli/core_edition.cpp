#include "cli/editions.h"
#include "cli/grammar.h"

namespace accel {

const Edition& core_edition() {
  static const Edition edition = {
      {check_command(), generate_command(), record_command(), kernel_flags_command(), launch_command(),
       ask_library_command()},
      ". This helper was compiled for CMake, and has only what CMake calls. For the rest, run pip install in the "
      "checkout."};
  return edition;
}

}  // namespace accel
