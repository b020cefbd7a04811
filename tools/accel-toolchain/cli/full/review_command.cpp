// For the end of a configure: judges the request again, with what the project has made of the choice.
#include "base/quoting.h"
#include "choose/choose.h"
#include "cli/full/full_commands.h"
#include "cli/request_reader.h"
#include "cli/steps.h"
#include "probe/probe.h"

namespace accel {
namespace {

// A line each: the kind, then the subject, the value and the choice in hexadecimal, and 1 for a build record.
std::vector<Departure> read_departures(const System& system, const Path& file) {
  std::vector<Departure> departures;
  for (const string& line : lines(Probe(system).read_text(file).value_or(""))) {
    const Strings parts = fields(line, ' ');
    if (parts.size() != 5) continue;
    const auto kind = static_cast<Departure::Kind>(position_among({file, parts[0]}, departure_kinds()));
    departures.push_back({kind, from_hex(parts[1]), from_hex(parts[2]), from_hex(parts[3]), parts[4] == "1"});
  }
  return departures;
}

int run_review(System& system, const Arguments& arguments) {
  const Path folder = system.absolute_path(arguments.required("out"));
  Machine machine{read_request(system, arguments)};
  machine.request.output_folder = folder;
  machine.request.departures = read_departures(system, folder + "/departures.txt");
  add_secrets(machine.request, system.secrets);
  const Plan plan = plan_build(system, arguments, machine);
  save_if_asked(system, arguments, machine);

  // find_package has printed the others, unless they are errors that have arisen since.
  machine.request.departures.clear();
  Findings all = choose(machine).findings;
  const size_t known = all.failed() ? 0 : all.all.size();
  all.add(plan.findings);
  const Findings findings = {{all.all.begin() + static_cast<std::ptrdiff_t>(known), all.all.end()}};

  string changes;
  for (const auto& [target, list] : plan.target_architectures) {
    changes += format("_accel_set_architectures({} {})\n", {cmake_quoted(target), cmake_quoted(list)});
  }
  system.write_file(folder + "/review.cmake", changes);
  system.print(Stream::output, findings_text(findings, {plan.platform}, Severity::note, Severity::note));
  return print_problems(system, findings, plan.platform) ? 0 : 1;
}

}  // namespace

Subcommand review_command() { return {"review", run_review, nullptr, {{"out", "DIR"}, save_option}}; }

}  // namespace accel
