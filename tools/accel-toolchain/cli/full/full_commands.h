// The commands that a plain configure does not call, each in its own file, and the steps that they share.
#pragma once

#include "cli/arguments.h"
#include "cli/steps.h"
#include "explain/diagnosis.h"
#include "model/plan.h"
#include "system/system.h"

namespace accel {

constexpr Option record_option = {"record", "TARGET", "Takes build flags from this package's or binary's record",
                                  Option::has_variable};

Subcommand install_command();
Subcommand pick_command();
Subcommand release_command();
Subcommand index_command();
Subcommand judge_wheels_command();
Subcommand outer_torch_command();
Subcommand plan_tests_command();
Subcommand run_test_command();
Subcommand options_command();
Subcommand review_command();
Subcommand variant_command();
Subcommand env_command();
Subcommand exec_command();
Subcommand explain_command();
Subcommand compile_command();
Subcommand build_tools_command();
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

// Takes our earlier exports out of this process's environment, and puts the plan's in.
EnvironmentChanges changes_for_build(const System& system, const Arguments& arguments, const Plan& plan);

// Probes this machine for what the matches name. `under_exec` is that command with --install, or empty if it had that.
Findings explain_here(System& system, const Arguments& arguments, const Request& request, const Matches& matches,
                      const optional<Strings>& under_exec, bool is_of_import = false);

// Runs the command of the same name in the Python package.
int hand_to_package(System& system, const Arguments& arguments);

string help_text(const string& command);
void install_on_the_way(System& system, Machine& machine, const Strings& entries);
// With the options that need no probing applied to it. Any other is a UsageError.
Machine replayed_machine(System& system, const Arguments& arguments);
// After --save -, all further output goes to stderr.
void save_with_details(System& system, const Path& path, Machine& machine);

// The options of an enclosing env or exec hold for the build in it, but not for another env or exec.
bool starts_afresh(const Arguments& arguments);

void take_out_exports(System& system, const Arguments& arguments);
optional<EarlierExports> earlier_exports(const System& system, const Arguments& arguments);

// cuda-12.4 for 12.4, CUDA12.4, cuda==12.4.1, cuda124 and +cu124, and gcc-13 for g++-13. Nothing for a word that names
// none.
optional<string> entry_name_for(string_view typed);

// A list of them, in which "cuda 12.4" is one. Throws a UsageError that names the source.
Strings read_entry_names(const Strings& words, string_view source);

optional<NamedRelease> release_named_by(const Setting& given);
// Returns whether to install.
bool name_entries(const Setting& given, Request& request);

}  // namespace accel
