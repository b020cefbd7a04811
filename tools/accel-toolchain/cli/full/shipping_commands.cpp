// The commands whose work is the Python package's.
#include "base/errors.h"
#include "base/json.h"
#include "cli/full/full_commands.h"
#include "cli/option_values.h"
#include "probe/torch_files.h"
#include "python_programs.h"

namespace accel {
namespace {

Path interpreter_with_package(Probe& probe, const Request& request, const string& command) {
  Paths candidates = default_interpreters(probe, request);
  if (const optional<Path> own = helpers_environment(probe)) {
    candidates.insert(candidates.begin(), interpreter_in(probe, *own));
  }
  for (const Path& candidate : candidates) {
    if (probe.skipping_closed().is_program(candidate) && probe.run({{candidate, "-c", run_package_py}}).ok()) {
      return candidate;
    }
  }
  throw Failure(
      format("{} needs this program's Python package, and no Python here has it. In its checkout, run: pip install "
             "'.[release]'",
             {command}));
}

}  // namespace

int hand_to_package(System& system, const Arguments& arguments) {
  StringMap own;
  for (const Option& option : arguments.command->options) {
    if (arguments.given(option.name)) own[option.name] = get(arguments.options, option.name);
  }
  if (own.count("replay") > 0) throw UsageError("--replay goes with pick torch alone");
  // The common options reach each helper that the package starts as variables.
  EnvironmentChanges changes = {{{"ACCEL_HELPER", system.own_path()}}};
  for (const Option& option : common_options()) {
    if (!arguments.given(option.name) || own.count(option.name) > 0) continue;
    const string& value = get(arguments.options, option.name);
    const bool is_path = option.value != nullptr && has(split("DIR EXE PATH FILE"), option.value);
    changes.set[option.variable()] = is_path && Probe(system).exists(value) ? system.absolute_path(value) : value;
  }
  Probe probe(system);
  Request request;
  request.environment = system.environment();
  const Path python = interpreter_with_package(probe, request, arguments.command->name);
  // The package would take its own interpreter's torch.
  request.python = option_value(system, arguments, "python");
  changes.set["ACCEL_PYTHON"] = find_interpreter(probe, request).value_or(python);

  const Json given = Json().set("operands", arguments.operands).set("options", Json::object(own));
  const Strings words = {python, "-c", run_package_py, arguments.command->name, write_json(given)};
  return could_not_start(system, python, system.exec(words, changes));
}

Subcommand release_command() {
  const Options options = {
      json_option,
      {"torch", "LIST", "Such as 2.9,2.10+cu128, or none; default: the three newest minors", Option::adds_items},
      {"pythons", "LIST", "Such as 3.11,3.12; default: all that torch and the project have", Option::adds_items},
      {"only", "CELLS", "Builds only these, as one job of a CI matrix does", Option::adds_items},
      {"out", "DIR", "Where the wheels go; default: the project's dist"},
      {"dry-run", nullptr, "Lists the cells, and builds none"},
  };
  const char* summary = "Build, repair, audit and import a wheel for each torch, runtime and Python";
  return {"release", hand_to_package, summary, options, Operands::at_most_one, "[PROJECT]"};
}

Subcommand index_command() {
  const Options options = {{"out", "DIR", "The index's folder; wheels that it has already stay"},
                           {"url", "URL", "Where it will be served, for readers without JavaScript"}};
  const char* summary = "Write a static index, with a folder for each torch minor and runtime";
  return {"index", hand_to_package, summary, options, Operands::several, "WHEEL|DIR... --out DIR"};
}

}  // namespace accel
