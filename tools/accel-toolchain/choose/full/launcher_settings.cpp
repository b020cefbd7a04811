// One setting for ccache and its like, whichever tool builds.
#include "choose/full/further_checks.h"

#include "vendors/registry.h"

namespace accel {

void add_launcher_settings(const Machine& machine, const Plan& plan, BuildSettings& settings, Findings& findings) {
  const Request& request = machine.request;

  const optional<Path>& launcher = machine.snapshot.launcher;
  if (!launcher) {
    findings.warn(Code::launcher_missing, format("{} names no program that can be run", {request.launcher->text()}),
                  advice("Install it, or name it by its path. The build goes on without it"));
    return;
  }
  Strings languages = {"C", "CXX"};
  const Vendor* vendor = vendor_for(plan.backend);
  if (vendor != nullptr && vendor->language) languages.push_back(*vendor->language);
  for (const string& language : languages) {
    const string variable = format("CMAKE_{}_COMPILER_LAUNCHER", {language});
    settings.cmake_variables[variable] = *launcher;
    settings.environment[variable] = *launcher;
  }
  // torch knows MSVC by the name in $CXX.
  if (request.is_configuring() || plan.platform.uses_msvc) return;

  // torch takes $CXX for one program, so the launcher stands in for the compiler under its name.
  const string compiler = value_or(get(settings.environment, "CXX"), get(request.environment, "CXX"));
  const Path script = format("launchers/{}/{}", {base_name(*launcher), base_name(value_or(compiler, "c++"))});
  if (split(compiler).size() > 1) return;
  settings.scripts[script] = plan.platform.command_line({*launcher, value_or(compiler, "c++")});
  settings.environment["CXX"] = format("{}/{}", {settings.tree_folder, script});
}

}  // namespace accel
