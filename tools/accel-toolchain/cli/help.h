// --help, drawn from the grammar.
#pragma once

#include "cli/grammar.h"

namespace accel {

string program_help(const Edition& edition);
string command_help(const Subcommand& command);

}  // namespace accel
