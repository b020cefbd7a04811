// The steps that commands share.
#pragma once

#include "cli/request_reader.h"
#include "model/plan.h"
#include "model/snapshot.h"
#include "output/findings_text.h"

namespace accel {

// The plan for a machine that has been probed, with fixes that can be pasted on it.
Plan judge(const System& system, const Arguments& arguments, Machine& machine);
// Probes the machine for its request, and judges it. --install and --compile act in between.
Plan plan_build(System& system, const Arguments& arguments, Machine& machine);
// For the saved machine with --replay, else for this one. Sets `machine` to that.
Plan plan_or_replay(System& system, const Arguments& arguments, Machine& machine);
void save_if_asked(System& system, const Arguments& arguments, Machine& machine);

// Colour is for a terminal, and never under NO_COLOR.
TextStyle style_for(const System& system, Stream stream, const Platform& platform);
void print_line(System& system, string_view line);
// As text or JSON. Returns the exit status.
int print_verdict(System& system, const Arguments& arguments, const Request& request, const Plan& plan);
// For a command whose stdout is one value: puts warnings and errors on stderr, and says whether to go on.
bool print_problems(System& system, const Findings& findings, const Platform& platform);

// What has gone unanswered, and is in no verdict.
void print_unanswered(System& system);

// Becomes the command; returns a shell's status for one that cannot be started.
int start_command(System& system, const Strings& words, const EnvironmentChanges& changes);
int could_not_start(System& system, const string& program, const string& reason);

}  // namespace accel
