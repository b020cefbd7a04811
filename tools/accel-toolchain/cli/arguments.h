// Reading a command line.
#pragma once

#include "cli/grammar.h"

namespace accel {

struct Arguments {
  const Edition* edition = nullptr;
  const Subcommand* command = nullptr;
  StringMap options;  // a switch that is on is "1"
  StringMap flags;    // from --flag NAME=VALUE
  StringMap cmake;    // from --cmake NAME=HEX
  Strings operands;

  [[nodiscard]] bool given(string_view option) const { return options.count(option) > 0; }
  // Throws a UsageError if it is empty or was not given.
  [[nodiscard]] const string& required(string_view option) const;
  // The same, but it may be left out.
  [[nodiscard]] optional<string> if_given(string_view option) const;
};

const Subcommand& subcommand_named(const Edition& edition, const string& name);
// `words` starts with the command's name. Options cannot be abbreviated, since that would break when one is added.
Arguments parse_arguments(const Edition& edition, const Strings& words);

// The options of an enclosing env or exec hold for the build in it, but not for another env or exec.
bool starts_afresh(const Arguments& arguments);

}  // namespace accel
