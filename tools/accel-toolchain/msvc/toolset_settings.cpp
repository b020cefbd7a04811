// vcvarsall.bat is not run: it takes seconds, and keeps what another toolset's prompt has set.
#include "msvc/toolset.h"

#include "msvc/generators.h"
#include "vendors/rules.h"

namespace accel {
namespace {

// Puts the folders first, and takes out those of any other toolset, target or SDK.
void lead_variable(const Machine& machine, const string& name, const Paths& folders, BuildSettings& settings) {
  const Platform& platform = machine.snapshot.platform;
  Paths entries = folders;
  for (const Path& entry :
       platform.split_paths(value_or(get(settings.environment, name), get(machine.request.environment, name)))) {
    const string path = lower(entry);
    bool is_replaced = contains(path, "/vc/tools/msvc/");
    for (const char* part : {"bin", "include", "lib"}) {
      is_replaced = is_replaced || contains(replace_all(path, "//", "/"), format("/windows kits/10/{}/", {part}));
    }
    if (!is_replaced) add_once(entries, entry);
  }
  settings.environment[name] = platform.join_paths(entries);
}

void enter_toolset(const Machine& machine, const Path& compiler, const Toolset& toolset, BuildSettings& settings) {
  const Platform& platform = machine.snapshot.platform;
  const string& target = toolset.target;
  const string host =
      lower(base_name(parent(compiler, 2))).substr(std::min<size_t>(4, base_name(parent(compiler, 2)).size()));
  const Path headers = machine.snapshot.visual_studio.sdk_headers.value_or("");
  const Path sdk = parent(headers, 2);
  const string release = base_name(headers);

  // A compiler for another target than its own loads DLLs from the folder of the one for its own.
  Paths programs = {parent(compiler)};
  add_once(programs, format("{}/{}", {parent(compiler, 2), host}));
  programs.push_back(format("{}/bin/{}/{}", {sdk, release, host}));
  lead_variable(machine, "PATH", programs, settings);
  Paths includes = {toolset.folder + "/include", toolset.folder + "/atlmfc/include"};
  for (const char* part : {"ucrt", "um", "shared", "winrt", "cppwinrt"}) {
    includes.push_back(format("{}/{}", {headers, part}));
  }
  lead_variable(machine, "INCLUDE", includes, settings);
  lead_variable(
      machine, "LIB",
      {format("{}/lib/{}", {toolset.folder, target}), format("{}/atlmfc/lib/{}", {toolset.folder, target}),
       format("{}/Lib/{}/ucrt/{}", {sdk, release, target}), format("{}/Lib/{}/um/{}", {sdk, release, target})},
      settings);

  // clang, CMake and Meson read these. The folders end in a backslash.
  StringMap& variables = settings.environment;
  variables["VSINSTALLDIR"] = platform.written(toolset.instance + "/");
  variables["VCINSTALLDIR"] = platform.written(toolset.instance + "/VC/");
  variables["VCToolsInstallDir"] = platform.written(toolset.folder + "/");
  variables["VCToolsVersion"] = toolset.version.text;
  variables["WindowsSdkDir"] = platform.written(sdk + "/");
  variables["WindowsSDKVersion"] = release + "\\";
  variables["VSCMD_ARG_HOST_ARCH"] = host;
  // With these two, torch and setuptools keep to this environment, and do not enter the newest toolset's.
  variables["VSCMD_ARG_TGT_ARCH"] = target;
  variables["DISTUTILS_USE_SDK"] = "1";
}

// CMake would take a g++ on PATH before cl.
void name_compilers(const Machine& machine, const Path& compiler, BuildSettings& settings) {
  const Request& request = machine.request;
  for (const auto& [language, variable] : StringMap{{"C", "CC"}, {"CXX", "CXX"}}) {
    const string cmakes = format("CMAKE_{}_COMPILER", {language});
    if (request.from_cmake({cmakes}) || request.from_environment({variable})) continue;
    settings.cmake_variables[cmakes] = compiler;
    if (!request.is_configuring()) settings.environment[variable] = "cl";
  }
}

// CMake's default is the newest Visual Studio's generator, which heeds none of the environment.
void steer_generator(const Machine& machine, const Plan& plan, const Toolset& toolset, BuildSettings& settings) {
  const Request& request = machine.request;
  const string& generator = get(request.environment, "CMAKE_GENERATOR");
  if (!generator.empty() && !is_visual_studio(generator)) return;
  const optional<string> option = generator_toolset(*vendor_for(plan.backend), plan.build->toolkit, toolset);
  if (!generator.empty() && option) {
    if (!request.from_environment({"CMAKE_GENERATOR_TOOLSET"})) {
      settings.environment["CMAKE_GENERATOR_TOOLSET"] = *option;
    }
    return;
  }
  const optional<Path>& ninja = machine.snapshot.visual_studio.ninja;
  settings.environment["CMAKE_GENERATOR"] = ninja ? "Ninja" : "NMake Makefiles";
  if (ninja) edit_path_variable(request, plan.platform, {"PATH", {}, {parent(*ninja)}}, settings);
}

}  // namespace

Findings add_toolset_settings(const Machine& machine, const Plan& plan, BuildSettings& settings) {
  const Request& request = machine.request;
  const Build& build = *plan.build;
  const optional<Toolset> toolset = build.uses_msvc() ? toolset_of(build.host_compiler->path) : std::nullopt;
  if (!toolset) return {};
  add_once(settings.dll_dirs, get(build.toolkit.folders, dll_folder));
  if (is_visual_studio(get(request.cmake, "CMAKE_GENERATOR"))) return check_generator(machine, plan, *toolset);

  edit_path_variable(request, plan.platform, {"PATH", settings.dll_dirs}, settings);
  enter_toolset(machine, build.host_compiler->path, *toolset, settings);
  if (vendor_for(plan.backend)->msvc.mixes_with_cl) name_compilers(machine, build.host_compiler->path, settings);
  if (request.is_configuring()) {
    settings.environment_file = settings.tree_folder + "/environment.txt";
  } else {
    steer_generator(machine, plan, *toolset, settings);
  }
  return check_path_length(machine);
}

}  // namespace accel
