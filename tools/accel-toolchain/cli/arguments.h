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

// Throws a NeedsFullEdition in the core.
const FullSteps& full_steps(const Edition& edition);

const Subcommand& subcommand_named(const Edition& edition, const string& name);
// `words` starts with the command's name. Options cannot be abbreviated, since that would break when one is added.
Arguments parse_arguments(const Edition& edition, const Strings& words);

// Runs the command that the words name. Returns the exit status.
int run_program(System& system, const Edition& edition, const Strings& words, string_view version);

}  // namespace accel
