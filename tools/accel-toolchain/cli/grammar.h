// Commands and editions, as data.
#pragma once

#include <memory>

#include "choose/options.h"
#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

class System;
struct Arguments;

enum class Operands { none, one, at_most_one, several, any, command };

struct Subcommand {
  const char* name;
  int (*run)(System& system, const Arguments& arguments);  // returns the exit status
  const char* summary = nullptr;                           // null for one that only the package itself calls
  Options options{};                                       // besides the common ones
  Operands operands = Operands::none;
  const char* usage = "";  // what follows the name
};
using Subcommands = std::vector<Subcommand>;

constexpr Option json_option = {"json", nullptr, "Prints JSON"};
constexpr Option flag_option = {"flag", "NAME=VALUE", "A build flag of the project; may be repeated"};
constexpr Option save_option = {"save", "FILE", "Also saves the request and the machine; - is stdout",
                                Option::has_variable};
constexpr Option replay_option = {"replay", "FILE",
                                  "Answers from a saved machine, and looks at nothing else; - is stdin"};

// The commands that a configure calls, each in its own file.
Subcommand check_command();
Subcommand generate_command();
Subcommand record_command();
Subcommand kernel_flags_command();
Subcommand launch_command();
Subcommand ask_library_command();

// What some options of those commands need, and only the full edition has.
struct FullSteps {
  // For the program, or for the command of that name.
  string (*help)(const string& command);
  // For an environment that holds the exports of env or exec.
  void (*take_out_exports)(System&, const Arguments&);
  optional<EarlierExports> (*earlier_exports)(const System&, const Arguments&);
  // For a toolkit that is named by its version. The second is for ACCEL_INSTALL.
  optional<NamedRelease> (*named_release)(const Setting& given);
  bool (*name_entries)(const Setting& given, Request& request);
  Machine (*replayed_machine)(System&, const Arguments&);
  // Leaves the machine probed anew.
  void (*install)(System&, Machine&, const Strings& entries);
  // For a project that does not know of us: takes out of the request what would refuse it, and what it does not use.
  void (*set_aside_unused)(System&, const Arguments&, Machine&);
  // The same project, if it is injected into. Returns the program through which its compilers are to be started.
  string (*write_launcher)(System&, const Machine&, const Plan&);
  // For --runtime, --compile and the end of a configure.
  void (*probe_further)(System&, const Arguments&, Machine&);
  void (*save)(System&, const Path&, Machine&);
  void (*print_json)(System&, const Arguments&, const Request&, const Plan&);
  string (*python_version_file)(const StringMap& record);
};

// One of those in editions.h.
struct Edition {
  std::unique_ptr<System> (*make_system)(const char* name_it_was_started_by);
  Subcommands subcommands;  // in the order of the help
  const FullSteps* full = nullptr;
};

}  // namespace accel
