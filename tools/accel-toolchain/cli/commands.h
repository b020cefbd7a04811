// The commands. Each returns the exit status.
#pragma once

#include "cli/arguments.h"
#include "decide/verdict.h"

namespace accel {

int run_check(const Arguments& arguments);
int run_variant(const Arguments& arguments);
int run_report(const Arguments& arguments);

int run_generate(const Arguments& arguments);
int run_env(const Arguments& arguments);
int run_exec(const Arguments& arguments);
int run_kernel_flags(const Arguments& arguments);

int run_package_version(const Arguments& arguments);
int run_package_name(const Arguments& arguments);
int run_record(const Arguments& arguments);
int run_verify(const Arguments& arguments);

int run_devices(const Arguments& arguments);
int run_ask_library(const Arguments& arguments);
int run_has(const Arguments& arguments);
int run_plan_tests(const Arguments& arguments);
int run_test(const Arguments& arguments);

// For a command whose stdout is one value: puts warnings and errors on stderr, and says whether to go on.
bool report_findings(const Findings& findings);

// Becomes the command; returns a shell's status for one that cannot be started.
int start_command(const Words& command, const Table& environment);

// Where generate leaves the record that `record` builds on.
inline string record_file(const string& folder) { return folder + "/accel/build-record.txt"; }

}  // namespace accel
