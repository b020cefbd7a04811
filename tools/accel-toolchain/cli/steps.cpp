#include "cli/steps.h"

#include <utility>

#include "base/errors.h"
#include "base/quoting.h"
#include "choose/choose.h"
#include "choose/trial_plan.h"
#include "output/verdict.h"
#include "probe/installers.h"
#include "probe/machine.h"
#include "probe/probe.h"
#include "probe/trial_compile.h"
#include "record/generated_folder.h"

namespace accel {

namespace {

// The tree of links goes with the trial, since looking must not change the machine.
void add_trial(System& system, Machine& machine) {
  const ScratchFolder scratch(system);
  const optional<Path> output_folder = std::exchange(machine.request.output_folder, scratch.path);
  const Plan plan = choose(machine);
  write_tree(system, machine.request, plan.settings);
  machine.snapshot.trial = run_trial(system, plan_trial(machine, plan), scratch.path);
  machine.request.output_folder = output_folder;
}

void install_what_is_lacking(System& system, const Arguments& arguments, Machine& machine) {
  if (choose(machine).lacking_entries.empty()) return;
  // Some may turn out to be at hand.
  const Strings lacking = judge(system, arguments, machine).lacking_entries;
  if (lacking.empty()) return;
  if (!arguments.cmake.empty() || arguments.edition->install == nullptr) {
    throw InstallFirst("the store lacks " + join(lacking));
  }
  arguments.edition->install(system, machine, lacking);
}

}  // namespace

Plan judge(const System& system, const Arguments& arguments, Machine& machine) {
  const bool can_install = arguments.edition->install != nullptr;
  const optional<Path> helper = can_install ? optional(system.own_path()) : std::nullopt;
  append(machine.snapshot.unanswered, system.take_unanswered());
  machine.snapshot.installers.is_complete = false;
  const Plan plan = choose(machine);
  return look_up_what_fixes_need(system, plan, helper, machine) ? choose(machine) : plan;
}

Plan plan_build(System& system, const Arguments& arguments, Machine& machine) {
  machine.snapshot = probe_machine(system, machine.request, Scope::build);
  if (machine.request.runtime && arguments.edition->add_health != nullptr) {
    arguments.edition->add_health(system, machine);
  }
  if (machine.request.installs && !arguments.given("after-install")) {
    install_what_is_lacking(system, arguments, machine);
  }
  if (arguments.given("compile")) {
    const Plan plan = choose(machine);
    if (plan.build && !plan.findings.failed()) add_trial(system, machine);
  }
  return judge(system, arguments, machine);
}

TextStyle style_for(const System& system, Stream stream, const Platform& platform) {
  const StringMap& environment = system.environment();
  const bool is_refused = !get(environment, "NO_COLOR").empty() || get(environment, "TERM") == "dumb";
  return {platform, system.is_terminal(stream) && !is_refused};
}

void print_line(System& system, string_view line) { system.print(Stream::output, one_line(line) + "\n"); }

int print_verdict(System& system, const Arguments& arguments, const Plan& plan) {
  if (arguments.given("json")) {
    system.print_json(verdict_json(plan));
  } else {
    system.print(Stream::output, verdict_text(plan, style_for(system, Stream::output, plan.platform).colour));
  }
  return plan.findings.failed() ? 1 : 0;
}

bool print_problems(System& system, const Findings& findings, const Platform& platform) {
  Findings problems;
  for (const Finding& finding : findings.all) {
    if (finding.severity != Severity::note || finding.code == Code::answer_unknown) problems.all.push_back(finding);
  }
  system.print(Stream::errors, findings_text(problems, style_for(system, Stream::errors, platform)));
  return !findings.failed();
}

void print_unanswered(System& system) {
  print_problems(system, passed_over(system.take_unanswered()), system.platform());
}

int start_command(System& system, const Strings& words, const EnvironmentChanges& changes, string_view if_failed) {
  print_unanswered(system);
  const string reason =
      if_failed.empty() ? system.exec(words, changes) : system.exec_watched(words, changes, if_failed);
  system.print(Stream::errors, format("accel-toolchain: cannot run {}: {}\n", {words[0], reason}));
  Probe probe = Probe(system).skipping_unanswered();
  return probe.exists(probe.named_program(words[0])) ? 126 : 127;
}

}  // namespace accel
