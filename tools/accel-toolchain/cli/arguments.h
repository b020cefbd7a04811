// The command line's grammar: commands, options and their help.
#pragma once

#include "base/text.h"

namespace accel {

struct Arguments;

struct Command {
  const char* name;
  const char* usage;    // what follows the name
  const char* summary;  // null for one that only the package itself calls
  int (*run)(const Arguments&);
};

struct Option {
  const char* name;
  const char* value;     // null for a switch
  const char* commands;  // null for a common option
  bool has_variable;     // also ACCEL_<NAME>
  const char* help;      // null for one that only the package itself passes
};

struct Arguments {
  const Command* command = nullptr;
  Table options;  // a switch that is on is "1"
  Table flags;    // from --flag NAME=VALUE
  Table cmake;    // from --cmake NAME=HEX
  Words operands;

  [[nodiscard]] bool given(const string& option) const { return options.count(option) > 0; }
  // Throws a UsageError if it was not given.
  [[nodiscard]] const string& required(const string& option) const;
};

const std::vector<Command>& commands();
const std::vector<Option>& options();
bool is_own_option(const Option& option, const Command& command);
// ACCEL_HOST_COMPILER for host-compiler.
string variable_of(View option);

// `words` starts with the command's name.
Arguments parse_arguments(const Words& words);

// For one command, or for the whole program.
string help_text(const Command* command);

}  // namespace accel
