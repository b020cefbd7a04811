// package-version, package-name and package-requirements.
#include "base/errors.h"
#include "choose/variant.h"
#include "cli/full/full_commands.h"
#include "output/full/for_programs.h"
#include "packaging/packaging.h"
#include "probe/full/isolation.h"
#include "probe/machine.h"
#include "record/generated_folder.h"

namespace accel {
namespace {

// An error takes the value away. Returns the exit status.
int print_result(System& system, const Arguments& arguments, string_view key, const string& value,
                 const Findings& findings) {
  if (arguments.given("json")) {
    Json json = json_document();
    json.set(key, findings.failed() ? Json() : Json(value));
    system.print_json(json.set("findings", findings_json(findings, system.platform())));
  } else if (print_problems(system, findings, system.platform())) {
    print_line(system, value);
  }
  return findings.failed() ? 1 : 0;
}

Path source_folder(const System& system, const Arguments& arguments) {
  return system.absolute_path(get(arguments.options, "source"));
}

PackageVersion read_channel_version(const System& system, const Arguments& arguments) {
  Channel channel = Channel::release;
  const optional<Setting> named = option_value(system, arguments, "channel");
  if (named && !unquote(named->value).empty()) channel = static_cast<Channel>(position_among(*named, channel_names()));
  optional<PackageVersion> base;
  if (arguments.given("base")) base = require_package_version(get(arguments.options, "base"), "--base");
  return channel_version(system, source_folder(system, arguments), channel, base);
}

// A project's main variant goes by the plain version. Users type it with or without its +.
PackageVersion with_variant_unless_main(const PackageVersion& version, const string& variant,
                                        const optional<Setting>& main) {
  if (!main) return with_variant(version, variant);
  const optional<string> label = normalize_local_part(trim(unquote(main->value), "+"));
  if (!label) {
    throw UsageError(
        format("{} takes a variant as the command variant prints it, not '{}'", {main->name, main->value}));
  }
  return label == normalize_local_part(after(variant, "+")) ? version : with_variant(version, variant);
}

int run_package_version(System& system, const Arguments& arguments) {
  const Request request = read_request(system, arguments);
  if (request.style == VariantStyle::kernels) {
    throw UsageError("the style kernels names a folder, and cannot be part of a version");
  }
  PackageVersion version = read_channel_version(system, arguments);
  const optional<Setting> main = option_value(system, arguments, "main-variant");
  Findings findings;
  if (const optional<PackageVersion> expected = version_that_pip_expects(system, source_folder(system, arguments))) {
    version = *expected;
  } else if (is_switched_on(system, arguments, "no-local")) {
    version.local.clear();
  } else if (arguments.given("from")) {
    version = with_variant_unless_main(version,
                                       get(read_generated_record(system, arguments.required("from")), "variant"), main);
  } else {
    Machine machine{request};
    const Plan plan = plan_build(system, arguments, machine);
    if (plan.variant) version = with_variant_unless_main(version, *plan.variant, main);
    findings = plan.findings;
  }
  return print_result(system, arguments, "version", version.text(), findings);
}

int run_package_name(System& system, const Arguments& arguments) {
  const string name = require_package_name(arguments.operands[0]);
  Machine machine{read_request(system, arguments)};
  const Plan plan = plan_build(system, arguments, machine);
  return print_result(system, arguments, "name", variant_package_name(name, machine.request, plan), plan.findings);
}

int run_package_requirements(System& system, const Arguments& arguments) {
  Machine machine{read_request(system, arguments)};
  const Plan plan = arguments.given("from") ? Plan() : plan_build(system, arguments, machine);
  BuildRecord record = plan.findings.failed() ? BuildRecord() : make_record(plan);
  if (arguments.given("from")) record = read_generated_record(system, arguments.required("from"));
  const optional<string> torch = torch_requirement(record);
  Strings runtime;
  Paths folders;
  for (const RuntimeWheel& wheel : runtime_wheels(record)) {
    add_once(runtime, wheel.requirement);
    add_once(folders, wheel.folder);
  }
  if (arguments.given("json")) {
    Json json = json_document().set("torch", torch).set("runtime", runtime.empty() ? Json() : Json(runtime[0]));
    json.set("libraries", Strings(runtime.begin() + (runtime.empty() ? 0 : 1), runtime.end()));
    system.print_json(json.set("findings", findings_json(plan.findings, system.platform())));
  } else if (print_problems(system, plan.findings, system.platform())) {
    // torch brings its own runtime.
    if (torch) runtime = {*torch};
    for (const string& line : arguments.given("folders") ? folders : runtime) print_line(system, line);
  }
  return plan.findings.failed() ? 1 : 0;
}

int run_outer_torch(System& system, const Arguments& arguments) {
  const Request request = read_request(system, arguments);
  Probe probe(system);
  const Snapshot snapshot = probe_python_and_torch(probe, request, false);
  const bool follows = can_follow_outer_torch(probe, request, snapshot);
  system.print_json(json_document().set("path", follows ? Json(snapshot.torch_outside_isolation->folder) : Json()));
  return 0;
}

}  // namespace

// For the metadata provider and prepare().
Subcommand outer_torch_command() { return {"outer-torch", run_outer_torch, nullptr, {json_option}}; }

Subcommand package_version_command() {
  const Options options = {
      json_option,
      {"base", "VERSION", "The version without a variant; default: from git's tags"},
      {"channel", "NAME", "release (default), nightly or test", Option::by_project},
      {"no-local", nullptr, "Leaves out the part after +, as PyPI demands", Option::by_project},
      {"main-variant", "VARIANT", "Leaves this variant out, so that its wheel can go to PyPI", Option::by_project},
      {"source", "DIR", "The project's folder; default: the current one"},
      {"from", "DIR"},
  };
  return {"package-version", run_package_version, "Print a package's full PEP 440 version", options};
}

Subcommand package_name_command() {
  return {"package-name", run_package_name, "Print a package's name with the variant in it, for PyPI",
          {json_option},  Operands::one,    "NAME"};
}

Subcommand package_requirements_command() {
  return {"package-requirements",
          run_package_requirements,
          "Print the torch or the runtime that a wheel must require",
          {json_option, {"from", "DIR"}, {"folders"}}};
}

}  // namespace accel
