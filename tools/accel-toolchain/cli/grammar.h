// Commands and options, as data.
#pragma once

#include "base/text.h"

namespace accel {

class System;
struct Arguments;
struct Machine;

struct Option {
  enum class Repeat { replaces, adds_items, adds_paths };

  const char* name;
  const char* value = nullptr;  // its word in the help; null for a switch
  const char* help = nullptr;   // null for one that only the package itself passes
  bool has_variable = false;    // also ACCEL_<NAME>
  Repeat repeat = Repeat::replaces;
};
using Options = std::vector<Option>;

enum class Operands { none, one, several, any, command };

struct Subcommand {
  const char* name;
  int (*run)(System& system, const Arguments& arguments);  // returns the exit status
  const char* summary = nullptr;                           // null for one that only the package itself calls
  Options options{};                                       // besides the common ones
  Operands operands = Operands::none;
  const char* usage = "";  // what follows the name
};
using Subcommands = std::vector<Subcommand>;

const Options& common_options();
constexpr Option json_option = {"json", nullptr, "print JSON"};
constexpr Option flag_option = {"flag", "NAME=VALUE", "a build flag of the project; may be repeated"};
constexpr Option record_option = {"record", "TARGET", "take build flags from this package's or binary's record", true};

// The commands that the CMake package calls, each in its own file.
Subcommand check_command();
Subcommand generate_command();
Subcommand record_command();
Subcommand kernel_flags_command();
Subcommand launch_command();
Subcommand plan_tests_command();
Subcommand run_test_command();
Subcommand ask_library_command();
Subcommand install_command();

// For --install. Leaves the machine probed anew.
void install_on_the_way(System& system, Machine& machine, const Strings& entries);

// One of those in editions.h.
struct Edition {
  Subcommands subcommands;            // in the order of the help
  const char* what_is_left_out = "";  // ends the message for an unknown command or option
  decltype(&install_on_the_way) install = nullptr;
  void (*add_health)(const System& system, Machine& machine) = nullptr;  // for --runtime
};

// ACCEL_HOST_COMPILER for host-compiler.
string variable_of(string_view option);

}  // namespace accel
