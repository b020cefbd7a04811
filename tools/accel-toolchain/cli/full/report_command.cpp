#include "base/errors.h"
#include "choose/choose.h"
#include "cli/full/full_commands.h"
#include "output/verdict.h"
#include "report/report.h"

namespace accel {
namespace {

Machine machine_for_report(System& system, const Arguments& arguments) {
  if (arguments.given("replay")) return replayed_machine(system, arguments);
  const Request request = read_request(system, arguments);
  // A saved machine may be compared with others, by the toolkits that work.
  const Scope scope = arguments.given("save") ? Scope::everything : Scope::overview;
  const Strings packages = bounded_list(option_value(system, arguments, "packages"));
  return {request, probe_for_report(system, request, scope, packages)};
}

int run_report(System& system, const Arguments& arguments) {
  const Markup markup = arguments.given("markdown") ? Markup::markdown : Markup::plain;
  if (markup == Markup::markdown && arguments.given("json")) {
    throw UsageError("report takes --json or --markdown, not both");
  }
  Machine machine = machine_for_report(system, arguments);
  const Plan plan = arguments.given("replay") ? choose(machine) : judge(system, arguments, machine);
  save_if_asked(system, arguments, machine);
  // Here already, since a table is laid out for the text that it shows.
  const Json report = system.secrets.hidden_in_json(report_json(machine, plan));
  if (arguments.given("json")) {
    system.print_json(report);
  } else {
    const bool colour = markup == Markup::plain && style_for(system, Stream::output, plan.platform).colour;
    system.print(Stream::output, report_text(report, verdict_text(plan, colour), markup));
  }
  return 0;
}

}  // namespace

Subcommand report_command() {
  const Options options = {
      json_option,
      {"markdown", nullptr, "Prints Markdown"},
      {"packages", "LIST", "The packages whose versions to show", Option::has_variable | Option::adds_items},
      save_option,
      replay_option};
  return {"report", run_report, "Describe the whole machine, for a bug report", options};
}

}  // namespace accel
