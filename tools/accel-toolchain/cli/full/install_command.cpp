#include "base/errors.h"
#include "cli/full/full_commands.h"
#include "cli/request_reader.h"
#include "install/installing.h"
#include "output/full/for_programs.h"
#include "output/verdict.h"
#include "probe/machine.h"

namespace accel {
namespace {

void check_one_job(const Arguments& arguments) {
  Strings jobs;
  if (arguments.given("list")) jobs.emplace_back("--list");
  if (arguments.given("remove")) jobs.emplace_back("--remove");
  if (arguments.given("dry-run")) jobs.emplace_back("--dry-run");
  if (arguments.given("list") && !arguments.operands.empty()) jobs.emplace_back("a name");
  if (jobs.size() > 1) throw UsageError(format("install takes {}, not both", {join(jobs, " or ")}));
}

void print_listing(System& system, const Arguments& arguments, const Request& request) {
  const Json listing = store_listing(system, request);
  if (arguments.given("json")) return system.print_json(listing);
  system.print(Stream::output, listing_text(listing));
}

Strings names_to_remove(const Arguments& arguments) {
  Strings names = list_items(arguments.required("remove"));
  append(names, arguments.operands);
  for (string& name : names) name = entry_name_for(name).value_or(name);
  return names;
}

void print_dry_run(System& system, const Arguments& arguments, const PlannedInstall& planned) {
  system.print(Stream::errors, planned.announcement);
  Json commands = Json::array();
  for (const Strings& words : planned.commands) {
    commands.push(words);
    if (!arguments.given("json")) print_line(system, system.platform().typed_command(words));
  }
  if (arguments.given("json")) system.print_json(json_document().set("commands", commands));
}

// Named entries are installed whatever the verdict is, and no verdict follows.
int install_named(System& system, const Arguments& arguments, Machine& machine) {
  const Strings names = read_entry_names(list_items(join(arguments.operands)), "the command");
  machine.request.installs = false;
  machine.snapshot = probe_machine(system, machine.request, Scope::toolkits);
  if (arguments.given("dry-run")) {
    print_dry_run(system, arguments, plan_install(system, machine, names));
    return 0;
  }
  const Strings fetched = install_entries(system, machine, names);
  if (fetched.empty()) system.print(Stream::errors, format("The store has {} already.\n", {join(names)}));
  if (arguments.given("json")) system.print_json(json_document().set("installed", fetched));
  return 0;
}

int install_for_verdict(System& system, const Arguments& arguments, Machine& machine) {
  machine.request.installs = true;
  machine.snapshot = probe_machine(system, machine.request, Scope::build);
  Plan plan = judge(system, arguments, machine);
  if (arguments.given("dry-run") && !plan.lacking_entries.empty()) {
    print_dry_run(system, arguments, plan_install(system, machine, plan.lacking_entries));
    return 0;
  }
  const Strings fetched = install_entries(system, machine, plan.lacking_entries);
  // CMake asks for the verdict itself, next.
  if (!arguments.cmake.empty()) return 0;
  if (!fetched.empty()) plan = judge(system, arguments, machine);
  if (plan.findings.failed()) {
    system.print(Stream::errors,
                 "What is still wrong cannot be mended through the store; each fix gives another way.\n");
  } else if (fetched.empty()) {
    system.print(Stream::errors, plan.build ? "There is nothing to install.\n"
                                            : "There is nothing to install for the processor. To have a toolkit "
                                              "anyway, name it; see install --help.\n");
  }
  if (!arguments.given("json")) return print_verdict(system, arguments, machine.request, plan);
  system.print_json(verdict_json(plan).set("installed", fetched));
  return plan.findings.failed() ? 1 : 0;
}

int run_install(System& system, const Arguments& arguments) {
  check_one_job(arguments);
  Machine machine;
  machine.request = read_request(system, arguments);
  if (arguments.given("list")) {
    print_listing(system, arguments, machine.request);
    return 0;
  }
  if (arguments.given("remove")) {
    remove_entries(system, machine.request, names_to_remove(arguments));
    return 0;
  }
  return arguments.operands.empty() ? install_for_verdict(system, arguments, machine)
                                    : install_named(system, arguments, machine);
}

}  // namespace

void install_on_the_way(System& system, Machine& machine, const Strings& entries) {
  try {
    install_entries(system, machine, entries);
  } catch (const Failure& failure) {
    // The build may work without, as it does with a toolkit of another minor.
    machine.snapshot = probe_machine(system, machine.request, Scope::build);
    machine.snapshot.install_problem = failure.what();
  }
}

Subcommand install_command() {
  const Options options = {json_option,
                           {"dry-run", nullptr, "Prints the commands, and runs none"},
                           {"list", nullptr, "Shows what the store has, with sizes"},
                           {"remove", "NAME", "Takes an entry out of the store, or all", Option::adds_items}};
  const char* summary = "Put what the verdict lacks, or what is named as BACKEND-VERSION, into your own store";
  return {"install", run_install, summary, options, Operands::any, "[NAME...]"};
}

}  // namespace accel
