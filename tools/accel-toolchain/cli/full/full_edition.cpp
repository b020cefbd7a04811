#include "binaries/health_probe.h"
#include "cli/editions.h"
#include "cli/full/full_commands.h"

namespace accel {

const Edition& full_edition() {
  static const Edition edition = {{check_command_with_files(),
                                   variant_command(),
                                   generate_command(),
                                   env_command(),
                                   exec_command(),
                                   install_command(),
                                   package_version_command(),
                                   package_name_command(),
                                   package_requirements_command(),
                                   record_command(),
                                   verify_command(),
                                   report_command(),
                                   compare_command(),
                                   devices_command(),
                                   has_command(),
                                   completion_command(),
                                   complete_command(),
                                   kernel_flags_command(),
                                   launch_command(),
                                   plan_tests_command(),
                                   run_test_command(),
                                   ask_library_command()},
                                  "",
                                  install_on_the_way,
                                  add_health};
  return edition;
}

}  // namespace accel
