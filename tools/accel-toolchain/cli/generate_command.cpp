#include "base/quoting.h"
#include "cli/steps.h"
#include "output/verdict.h"
#include "record/generated_folder.h"

namespace accel {
namespace {

int run_generate(System& system, const Arguments& arguments) {
  const Path folder = system.absolute_path(arguments.required("out"));
  Machine machine{read_request(system, arguments)};
  machine.request.output_folder = folder;
  const Request& request = machine.request;
  const Plan plan = plan_build(system, arguments, machine);
  save_if_asked(system, arguments, machine);
  const TextStyle style = style_for(system, Stream::output, plan.platform);
  system.print(Stream::output, choice_text(plan, style.colour));
  system.print(Stream::output, findings_text(plan.findings, style, Severity::note, Severity::note));
  if (!print_problems(system, plan.findings, plan.platform)) return 1;
  write_tree(system, request, plan.settings);
  write_version_files(system, arguments.if_given("version-out").value_or(folder), plan);
  string settings = cmake_settings(request, plan);
  if (request.is_injected()) {
    const string launcher = full_steps(*arguments.edition).write_launcher(system, machine, plan);
    settings += format("set(_accel_step_launcher {})\n", {cmake_quoted(launcher)});
  }
  system.write_file(folder + "/settings.cmake", settings);
  return 0;
}

}  // namespace

Subcommand generate_command() {
  const Options options = {{"out", "DIR", "The folder to write into"}, {"version-out", "DIR"}, save_option};
  return {"generate", run_generate, "Write accel/version.h and what CMake reads", options, Operands::none, "--out DIR"};
}

}  // namespace accel
