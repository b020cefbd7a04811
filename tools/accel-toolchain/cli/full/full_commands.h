// The commands that CMake does not call, each in its own file.
#pragma once

#include "cli/steps.h"

namespace accel {

Subcommand check_command_with_files();
Subcommand variant_command();
Subcommand env_command();
Subcommand exec_command();
Subcommand package_version_command();
Subcommand package_name_command();
Subcommand package_requirements_command();
Subcommand verify_command();
Subcommand report_command();
Subcommand compare_command();
Subcommand devices_command();
Subcommand has_command();
Subcommand completion_command();
Subcommand complete_command();

}  // namespace accel
