// generate, env, exec and kernel-flags: handing the choice to other tools.
#include "decide/steer.h"

#include "base/errors.h"
#include "base/paths.h"
#include "cli/commands.h"
#include "cli/request.h"
#include "cli/survey.h"
#include "decide/architectures.h"
#include "host/environment.h"
#include "host/files.h"
#include "host/process.h"
#include "host/system.h"
#include "host/writing.h"
#include "output/settings.h"
#include "output/verdict.h"
#include "output/version_files.h"

namespace accel {
namespace {

void write_tree(const Steering& steering) {
  for (const auto& [name, target] : steering.links) host::write_link(fill("{}/{}", {steering.folder, name}), target);
  for (const auto& [name, text] : steering.files) host::write_file(fill("{}/{}", {steering.folder, name}), text);
}

// Folders are watched as well as files, since conda installs files with old times and a link can be moved.
Words watched_paths(const Facts& facts, const Verdict& verdict) {
  Words paths = {host::own_path()};
  if (facts.torch.found()) append(paths, host::find_paths(facts.torch.path, {"version.py", "build-version"}));
  if (ends_with(parent(facts.torch.path), "-packages")) paths.push_back(parent(facts.torch.path));
  for (const string& folder : facts.python.module_path) {
    if (ends_with(folder, "-packages") && host::is_folder(folder)) add_once(paths, folder);
  }
  if (const Toolkit* toolkit = verdict.build.toolkit) {
    append(paths, {toolkit->compiler, parent(toolkit->compiler)});
    append(paths, host::find_paths(toolkit->include_dirs[0], {verdict.vendor->runtime_header}));
    for (const string& link : host::find_paths(host::system_root(), verdict.vendor->default_roots)) {
      add_once(paths, parent(link));
    }
  }
  Words plain;
  for (const string& path : paths) {
    if (path.find_first_of(";[]\\\"\n\r$|") == string::npos) plain.push_back(path);
  }
  return plain;
}

// With no build folder to hold generated links, they go into the user's cache, or else the temporary folder.
Steering steer_without_build_folder(const Request& request, const Facts& facts, Verdict& verdict) {
  const string& cache = get(request.environment, "XDG_CACHE_HOME");
  const Words folders = {
      (starts_with(cache, "/") ? cache : get(request.environment, "HOME") + "/.cache") + "/accel-toolchain",
      fill("{}/accel-toolchain-{}", {either(get(request.environment, "TMPDIR"), "/tmp"), host::user_id()})};
  for (const string& folder : folders) {
    Verdict steered = verdict;
    Steering steering = steer(request, facts, host::absolute_path(folder), steered);
    if (!(steering.links.empty() && steering.files.empty()) && !host::make_private_folder(folder)) continue;
    write_tree(steering);
    verdict = steered;
    return steering;
  }
  throw Failure(fill(
      "this toolkit needs a tree of links, and neither {} is a folder that you alone can write; set XDG_CACHE_HOME",
      {join(folders, " nor ")}));
}

}  // namespace

int start_command(const Words& command, const Table& environment) {
  const string reason = host::become(command, environment);
  host::print_error(fill("accel-toolchain: cannot run {}: {}\n", {command[0], reason}));
  return host::exists(host::named_program(command[0])) ? 126 : 127;
}

int run_generate(const Arguments& arguments) {
  const string out = host::absolute_path(arguments.required("out"));
  const Request request = make_request(arguments);
  const Facts facts = survey(request, Scope::build);
  Verdict verdict = decide(request, facts);
  const Steering steering = steer(request, facts, out, verdict);
  Findings notes;
  for (const Finding& finding : verdict.findings.all) {
    if (finding.severity == Severity::note) notes.all.push_back(finding);
  }
  host::print(choice_text(facts, verdict, host::wants_colour(false)) +
              findings_text(notes, Severity::note, host::wants_colour(false)));
  if (!report_findings(verdict.findings)) return 1;
  const BuildRecord record = make_record(facts, verdict);
  write_tree(steering);
  host::write_file(out + "/accel/version.h", version_header(record, "ACCEL"));
  host::write_file(record_file(out), record_text(record) + "\n");
  host::write_file(out + "/settings.cmake",
                   cmake_settings(request, facts, verdict, steering, watched_paths(facts, verdict)));
  return 0;
}

int run_env(const Arguments& arguments) {
  const Request request = make_request(arguments);
  const Facts facts = survey(request, Scope::build);
  Verdict verdict = decide(request, facts);
  const Steering steering = steer_without_build_folder(request, facts, verdict);
  const bool failed = verdict.findings.failed();
  if (arguments.given("json")) {
    Json json = verdict_json(facts, verdict);
    json.set("environment", failed ? Json() : Json(steered_environment(request, steering)));
    json.set("cmake_args", failed ? Json() : Json(cmake_arguments(facts, verdict, steering)));
    host::print(json.dump() + "\n");
  } else if (report_findings(verdict.findings)) {
    host::print(shell_exports(steered_environment(request, steering)));
  }
  return failed ? 1 : 0;
}

int run_exec(const Arguments& arguments) {
  const Request request = make_request(arguments);
  const Facts facts = survey(request, Scope::build);
  Verdict verdict = decide(request, facts);
  const Steering steering = steer_without_build_folder(request, facts, verdict);
  return report_findings(verdict.findings) ? start_command(arguments.operands, steered_environment(request, steering))
                                           : 1;
}

// Prints CMake lists, a line each: the kernel's architectures, its flags, and the flags for the whole build.
int run_kernel_flags(const Arguments& arguments) {
  const Request request = make_request(arguments);
  const Words supported = list_items(join(arguments.operands));
  check_kernel_architectures(supported);
  const Vendor* vendor = vendor_named(request.backend);
  if (vendor == nullptr) return 0;
  const Architectures requested = read_architectures(*vendor, list_items(request.architectures.value));
  const Architectures narrowed = vendor->narrow(requested, read_architectures(*vendor, supported));
  host::print(
      fill("{}\n{}\n{}\n", {join(vendor->spellings(narrowed), ";"), join(vendor->architecture_flags(narrowed), ";"),
                            join(vendor->architecture_flags(requested), ";")}));
  return 0;
}

}  // namespace accel
