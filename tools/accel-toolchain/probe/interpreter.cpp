#include "probe/interpreter.h"

namespace accel {
namespace {

Paths active_interpreters(Probe& probe, const Request& request) {
  Paths interpreters;
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    const optional<Setting> prefix = request.from_environment({variable});
    if (prefix) interpreters.push_back(probe.system.absolute_path(interpreter_in(probe, prefix->value)));
  }
  return interpreters;
}

// Even as a link whose Python was removed, or in a folder without permission. An environment that never had a Python,
// as conda's may not, is something else.
bool has_interpreter(Probe& probe, const Path& interpreter) {
  const Probed<bool> is_there = examine<bool>(
      [&] { return probe.exists(interpreter) || has(probe.list_folder(parent(interpreter)), base_name(interpreter)); });
  return is_there.is_unknown() || *is_there;
}

// python, python3.13t and pip3, but not python3-config or pipx.
bool is_called(const Probe& probe, const Path& program, string_view name) {
  const string file = probe.platform.program_name(program);
  return file == name || (starts_with(file, name) && consists_of(file.substr(name.size()), "0123456789.t"));
}

// pipx and uv give each tool an environment of its own, which says nothing about the user's torch.
bool has_torch(Probe& probe, const Path& environment) { return find_installed_torch(probe, environment).has_value(); }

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
  if (interpreter && (has_torch(probe, parent(*interpreter, 2)) || has_torch(probe, parent(*interpreter)))) {
    return interpreter;
  }
  return {};
}

// The helper is in an environment's bin, or in the package beneath its site-packages.
optional<Path> interpreter_beside_helper(Probe& probe) {
  const Path helper = probe.system.own_path();
  if (!has({"bin", probe.platform.environment_programs}, base_name(parent(helper)))) return {};
  Path environment = parent(helper, 2);
  if (base_name(parent(helper, 3)) == "site-packages") {
    environment = parent(helper, base_name(parent(helper, 4)) == "Lib" ? 5 : 6);
  }
  Path interpreter = interpreter_in(probe, environment);
  if (probe.is_program(interpreter) && has_torch(probe, environment)) return interpreter;
  return {};
}

}  // namespace

Path interpreter_in(Probe& probe, const Path& environment) {
  const string python = probe.platform.program("python");
  // On Windows, conda's environments and Python's own installer keep it at the top.
  Path at_top = format("{}/{}", {environment, python});
  if (!probe.platform.program_suffix.empty() && probe.is_program(at_top)) return at_top;
  return format("{}/{}/{}", {environment, probe.platform.environment_programs, python});
}

optional<Path> find_installed_torch(Probe& probe, const Path& environment) {
  return probe.find_path(environment,
                         {"lib/python3*/site-packages/torch/version.py", "Lib/site-packages/torch/version.py"});
}

Paths default_interpreters(Probe& probe, const Request& request) {
  Paths interpreters = active_interpreters(probe, request);
  // The Store's folder has a python.exe whether or not that Python is installed. py is python.org's launcher.
  Paths from_store;
  for (const string& name : split(probe.platform.program_suffix.empty() ? "python3 python" : "python python3 py")) {
    for (const Path& folder : probe.system.path_folders()) {
      Paths& list = base_name(folder) == "WindowsApps" ? from_store : interpreters;
      list.push_back(format("{}/{}", {folder, probe.platform.program(name)}));
    }
  }
  append(interpreters, from_store);
  return interpreters;
}

optional<Path> find_interpreter(Probe& probe, const Request& request) {
  if (request.python) {
    Path named = probe.named_program(request.python->value);
    if (!probe.is_folder(named)) return named;
    Path within = interpreter_in(probe, named);
    if (probe.exists(within)) return within;
    return probe.find_path(named, {probe.platform.program("python")}).value_or(named);
  }
  if (request.command) {
    if (optional<Path> interpreter = interpreter_of_command(probe, *request.command)) return interpreter;
  }
  for (const Path& interpreter : active_interpreters(probe, request)) {
    // The active environment's torch must not pass for absent because another Python lacks it.
    if (has_interpreter(probe, interpreter)) return interpreter;
  }
  if (optional<Path> interpreter = interpreter_beside_helper(probe)) return interpreter;
  for (const Path& interpreter : default_interpreters(probe, request)) {
    if (probe.skipping_closed().is_program(interpreter)) return interpreter;
  }
  return {};
}

}  // namespace accel
