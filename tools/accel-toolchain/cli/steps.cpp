#include "cli/steps.h"

#include "base/errors.h"
#include "base/quoting.h"
#include "choose/choose.h"
#include "output/verdict.h"
#include "probe/machine.h"
#include "probe/probe.h"
#include "probe/store_probe.h"

namespace accel {

namespace {

void install_what_is_lacking(System& system, const Arguments& arguments, Machine& machine) {
  if (choose(machine).lacking_entries.empty()) return;
  // Some may turn out to be at hand.
  const Strings lacking = judge(system, arguments, machine).lacking_entries;
  if (lacking.empty()) return;
  if (!arguments.cmake.empty()) throw InstallFirst("the store lacks " + join(lacking));
  full_steps(*arguments.edition).install(system, machine, lacking);
}

}  // namespace

Plan judge(const System& system, const Arguments& arguments, Machine& machine) {
  const bool can_install = arguments.edition->full != nullptr;
  const optional<Path> helper = can_install ? optional(system.own_path()) : std::nullopt;
  append(machine.snapshot.unanswered, system.take_unanswered());
  machine.snapshot.installers.is_complete = false;
  const Plan plan = choose(machine);
  return look_up_what_fixes_need(system, plan, helper, machine) ? choose(machine) : plan;
}

Plan plan_build(System& system, const Arguments& arguments, Machine& machine) {
  const Request& request = machine.request;
  machine.snapshot = probe_machine(system, request, Scope::build);
  const bool is_others = request.command || request.is_injected();
  if (is_others) full_steps(*arguments.edition).set_aside_unused(system, arguments, machine);
  if (request.installs && !arguments.given("after-install")) {
    install_what_is_lacking(system, arguments, machine);
    if (is_others) full_steps(*arguments.edition).set_aside_unused(system, arguments, machine);
  }
  if (request.runtime || !request.departures.empty() || arguments.given("compile")) {
    full_steps(*arguments.edition).probe_further(system, arguments, machine);
  }
  return judge(system, arguments, machine);
}

Plan plan_or_replay(System& system, const Arguments& arguments, Machine& machine) {
  if (arguments.given("replay")) {
    machine = full_steps(*arguments.edition).replayed_machine(system, arguments);
    return choose(machine);
  }
  machine.request = read_request(system, arguments);
  return plan_build(system, arguments, machine);
}

void save_if_asked(System& system, const Arguments& arguments, Machine& machine) {
  const optional<Setting> variable = option_value(system, arguments, "save");
  const optional<Path> path = variable ? variable->value : arguments.if_given("save");
  if (path) full_steps(*arguments.edition).save(system, *path, machine);
}

TextStyle style_for(const System& system, Stream stream, const Platform& platform) {
  const StringMap& environment = system.environment();
  const bool is_refused = !get(environment, "NO_COLOR").empty() || get(environment, "TERM") == "dumb";
  return {platform, system.is_terminal(stream) && !is_refused};
}

void print_line(System& system, string_view line) { system.print(Stream::output, one_line(line) + "\n"); }

int print_verdict(System& system, const Arguments& arguments, const Request& request, const Plan& plan) {
  if (arguments.given("json")) {
    full_steps(*arguments.edition).print_json(system, arguments, request, plan);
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

int could_not_start(System& system, const string& program, const string& reason) {
  system.print(Stream::errors, format("accel-toolchain: cannot run {}: {}\n", {program, reason}));
  Probe probe = Probe(system).skipping_unanswered();
  return probe.exists(probe.named_program(program)) ? 126 : 127;
}

int start_command(System& system, const Strings& words, const EnvironmentChanges& changes) {
  print_unanswered(system);
  return could_not_start(system, words[0], system.exec(words, changes));
}

}  // namespace accel
