// The Pythons and compilers that a project, or the command that builds it, names.
#include "probe/full/further.h"
#include "probe/host_compilers.h"
#include "probe/torch_files.h"

namespace accel {
namespace {

// python, python3.13t and pip3, but not python3-config or pipx.
bool is_called(const Probe& probe, const Path& program, string_view name) {
  const string file = probe.platform.program_name(program);
  return file == name || (starts_with(file, name) && consists_of(file.substr(name.size()), "0123456789.t"));
}

// A script starts with  #!/venv/bin/python  or, if that path is long,  #!/bin/sh  and  '''exec' "/venv/bin/python"
optional<Path> interpreter_of_script(Probe& probe, const Path& script) {
  // A program can be one that this user may run and not read.
  const string head = probe.skipping_closed().read_head(script);
  if (!starts_with(head, "#!")) return {};
  const string line = value_or(after(head, "\n'''exec'"), head.substr(2));
  for (const string& word : quoted_words(before(line, "\n"))) {
    if (is_called(probe, word, "python")) return probe.named_program(word);
  }
  return {};
}

}  // namespace

optional<Path> interpreter_of_command(Probe& probe, const string& command) {
  const Path program = probe.named_program(command);
  if (!probe.is_program(program)) return {};
  if (is_called(probe, program, "python")) return program;
  optional<Path> interpreter = interpreter_of_script(probe, program);
  // On Windows a script is a program, which lies beside its interpreter or one folder beneath it.
  const string python = probe.platform.program("python");
  if (!interpreter && base_name(parent(program)) == "Scripts") {
    interpreter = probe.find_path_in({parent(program), parent(program, 2)}, {python});
  }
  if (is_called(probe, program, "pip")) return interpreter ? interpreter : probe.find_path(parent(program), {python});
  if (interpreter &&
      (find_installed_torch(probe, parent(*interpreter, 2)) || find_installed_torch(probe, parent(*interpreter)))) {
    return interpreter;
  }
  return {};
}

void probe_departures(Probe& probe, const Request& request, Snapshot& snapshot) {
  Strings named;
  for (const Departure& departure : request.departures) {
    for (const Vendor& vendor : vendors()) {
      if (departure.kind == Departure::Kind::flags) {
        add_once(named, vendor.host_compiler_in(departure.value).value_or(""));
      }
    }
    if (departure.kind != Departure::Kind::python) continue;
    const Probed<Python> python = ask_python(probe, probe.named_program(departure.value), {"torch"});
    snapshot.projects_torches[departure.value] = get(python->package_folders, "torch");
  }
  for (const string& name : named) snapshot.projects_compilers.push_back(identify_named_compiler(probe, name));
}

}  // namespace accel
