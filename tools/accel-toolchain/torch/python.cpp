#include "torch/python.h"

#include "base/paths.h"
#include "base/quoting.h"
#include "host/environment.h"
#include "host/files.h"
#include "host/process.h"

namespace accel {
namespace {

// Asks the import system's finders, which know editable installs, and loads nothing that start-up has not.
// A folder without __init__.py is what an uninstall leaves behind, not a package.
constexpr View locate_packages = R"(
import os, sys
sys.path[:] = [entry for entry in sys.path if entry]
facts = ["", "accel-python", sys.version, sys.prefix, os.pathsep.join(sys.path)]
for name in sys.argv[1:]:
    specs = (finder.find_spec(name, None) for finder in sys.meta_path if hasattr(finder, "find_spec"))
    spec = next(filter(None, specs), None)
    folders = list(spec and spec.submodule_search_locations or ())
    versioned = [folder for folder in folders if os.path.lexists(os.path.join(folder, "version.py"))]
    facts.append((versioned or (folders if spec and spec.has_location else []) or [""])[0])
sys.stdout.buffer.write(os.fsencode("\0".join(facts) + "\0"))
)";

Python ask_python(const string& executable, const Words& packages, const Table& changes = {}) {
  Python python;
  python.executable = executable;
  if (executable.empty()) return python;
  Words command = {executable, "-B", "-c", string(locate_packages)};
  append(command, packages);
  const host::Outcome outcome = host::run(command, changes);
  const Words facts = fields(after(outcome.out, View("\0accel-python\0", 14)), '\0');
  if (!outcome.ok() || facts.size() < 3 + packages.size()) {
    python.problem = either(outcome.problem, fill("is not Python 3 (it printed '{}')", {excerpt(outcome.out)}));
    return python;
  }
  python.version = join(split(facts[0]), " ");
  python.prefix = facts[1];
  if (!python.prefix.empty() && host::exists(python.prefix + "/conda-meta")) python.conda_prefix = python.prefix;
  python.module_path = split(facts[2], ":");
  for (size_t at = 0; at < packages.size(); ++at) python.package_folders[packages[at]] = facts[3 + at];
  return python;
}

// pip, uv and build name their temporary environments so; build's name ends in eight random characters.
bool is_build_environment(View path) {
  return contains(path, "pip-build-env-") || contains(path, "/builds-v0/") ||
         leading(after(path, "/build-env-"), name_characters).size() == 8;
}

Words default_interpreters(const Request& request) {
  Words interpreters;
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    const Given prefix = request.from_environment({variable});
    if (prefix) interpreters.push_back(host::absolute_path(prefix.value + "/bin/python"));
  }
  for (const char* name : {"/python3", "/python"}) {
    for (const string& folder : host::path_folders()) interpreters.push_back(folder + name);
  }
  return interpreters;
}

}  // namespace

Python find_python(const Request& request, const Words& packages) {
  if (request.python) {
    const string named = host::named_program(request.python.value);
    const string inside = host::is_folder(named) ? host::find_path(named, {"bin/python", "python"}) : "";
    return ask_python(either(inside, named), packages);
  }
  for (const string& interpreter : default_interpreters(request)) {
    if (host::is_program(interpreter)) return ask_python(interpreter, packages);
  }
  return {};
}

Python python_outside_isolation(const Python& python, const Request& request) {
  // pip keeps the user's interpreter and hides its packages through these variables.
  const Table undone = {{"PYTHONPATH", ""}, {"PYTHONNOUSERSITE", ""}};
  if (is_build_environment(python.prefix)) {
    for (const string& interpreter : default_interpreters(request)) {
      if (is_build_environment(interpreter) || !host::is_program(interpreter)) continue;
      return ask_python(interpreter, {"torch"}, undone);
    }
  } else if (is_build_environment(get(request.environment, "PYTHONPATH"))) {
    return ask_python(python.executable, {"torch"}, undone);
  }
  return {};
}

}  // namespace accel
