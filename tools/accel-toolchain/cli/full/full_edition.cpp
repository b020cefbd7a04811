// What the full edition adds to the core.
#include <utility>

#include "binaries/health_probe.h"
#include "choose/choose.h"
#include "choose/full/further_checks.h"
#include "cli/editions.h"
#include "cli/full/full_commands.h"
#include "output/full/for_programs.h"
#include "probe/full/further.h"
#include "probe/full/isolation.h"
#include "record/generated_folder.h"
#include "system/full/operations.h"
#include "watch/launcher.h"
#include "watch/setting_aside.h"
#include "watch/toolkit_root.h"

namespace accel {
namespace {

// The tree of links goes with the trial, since looking must not change the machine.
void add_trial(System& system, Machine& machine) {
  const ScratchFolder scratch(system);
  const optional<Path> output_folder = std::exchange(machine.request.output_folder, scratch.path);
  Plan plan = choose(machine);
  write_tree(system, machine.request, plan.settings);
  use_merged_root(system, machine.request, plan, true);
  machine.snapshot.trial = run_trial(system, plan_trial(machine, plan), scratch.path);
  machine.request.output_folder = output_folder;
}

void probe_further(System& system, const Arguments& arguments, Machine& machine) {
  Probe probe(system);
  probe_departures(probe, machine.request, machine.snapshot);
  if (machine.request.runtime) add_health(system, machine);
  if (!arguments.given("compile")) return;
  const Plan plan = choose(machine);
  if (plan.build && !plan.findings.failed()) add_trial(system, machine);
}

void set_aside_for_project(System& system, const Arguments& arguments, Machine& machine) {
  set_aside_unused(system, machine.request.command ? arguments.operands : Strings(), machine);
}

void check_further(const Machine& machine, Plan& plan) {
  Findings findings = check_exports(machine.request, plan);
  findings.add(check_frameworks(machine));
  findings.add(check_runtime(machine, plan));
  findings.add(check_departures(machine, plan));
  findings.add(check_health(machine));
  if (machine.snapshot.trial && plan.build) findings.add(explain_trial(machine, plan));
  for (const string& what : machine.snapshot.set_aside) findings.note(Code::set_aside, "passed over " + what);
  plan.findings.add(findings);
}

void print_verdict_json(System& system, const Arguments& arguments, const Request& request, const Plan& plan) {
  Json json = verdict_json(plan);
  if (arguments.given("settings")) json.set("settings", settings_json(request, plan));
  system.print_json(json);
}

}  // namespace

void add_edition(Registry& list) {
  add_full_vendors(list);
  list.probe_isolation = probe_isolation;
  list.check_isolation = check_isolation;
  list.check_clang = check_clang;
  list.add_processor_package = add_processor_package;
  list.add_launcher_settings = add_launcher_settings;
  list.tools_library_fix = tools_library_fix;
  list.choose_replacement = choose_replacement;
  list.find_new_environment = find_new_environment;
  list.move_to_new_environment = move_to_new_environment;
  list.probe_surroundings = [](const System& system, Machine& machine) { probe_surroundings(system, machine, false); };
  list.probe_frameworks = probe_frameworks;
  list.cure_old_driver = cure_old_driver;
  list.check_further = check_further;
}

const Edition& full_edition() {
  static const FullSteps steps = {help_text,          take_out_exports, earlier_exports,    release_named_by,
                                  name_entries,       replayed_machine, install_on_the_way, set_aside_for_project,
                                  write_launcher,     probe_further,    save_with_details,  print_verdict_json,
                                  python_version_file};
  static const Edition edition = {make_full_system,
                                  {check_command(),
                                   variant_command(),
                                   generate_command(),
                                   env_command(),
                                   exec_command(),
                                   explain_command(),
                                   install_command(),
                                   pick_command(),
                                   release_command(),
                                   index_command(),
                                   package_version_command(),
                                   package_name_command(),
                                   package_requirements_command(),
                                   record_command(),
                                   verify_command(),
                                   report_command(),
                                   compare_command(),
                                   devices_command(),
                                   has_command(),
                                   completion_command(),
                                   complete_command(),
                                   options_command(),
                                   judge_wheels_command(),
                                   outer_torch_command(),
                                   review_command(),
                                   kernel_flags_command(),
                                   launch_command(),
                                   compile_command(),
                                   build_tools_command(),
                                   plan_tests_command(),
                                   run_test_command(),
                                   ask_library_command()},
                                  &steps};
  return edition;
}

}  // namespace accel
