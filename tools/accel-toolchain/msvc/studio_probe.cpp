#include "msvc/studio_probe.h"

#include "base/json.h"
#include "base/line_formats.h"
#include "msvc/generators.h"
#include "msvc/toolset.h"
#include "probe/host_compilers.h"
#include "probe/probe.h"
#include "probe/toolkit_probe.h"
#include "vendors/registry.h"

namespace accel {
namespace {

constexpr const char* installer_folder = "Program Files (x86)/Microsoft Visual Studio/Installer";

// vswhere knows them all, but comes only with the installer. A copied or portable one shows through its prompt.
Paths find_instances(Probe& probe, const Request& request) {
  Paths named;
  for (const Path& tool : probe.find_system_paths({format("{}/vswhere.exe", {installer_folder})})) {
    Strings words = {tool};
    append(words, split("-all -prerelease -products * -utf8 -property installationPath"));
    append(named, lines(probe.run({words}).out));
  }
  for (const Path& state :
       probe.find_system_paths({"ProgramData/Microsoft/VisualStudio/Packages/_Instances/*/state.json"})) {
    probe.scan_file(state, "\"installationPath\":", 2048, [&](string_view text) {
      named.push_back(parse_leading_json(text).text);
      return true;
    });
  }
  append(named, probe.find_system_paths({"Program Files/Microsoft Visual Studio/[0-9]*/*",
                                         "Program Files (x86)/Microsoft Visual Studio/[0-9]*/*"}));
  named.push_back(probe.variable("VSINSTALLDIR").value_or(""));
  named.push_back(get(request.cmake, "CMAKE_GENERATOR_INSTANCE"));
  if (const optional<Toolset> on_path = toolset_of(probe.find_program("cl").value_or(""))) {
    named.push_back(on_path->instance);
  }

  Paths instances;
  for (const Path& folder : named) {
    if (probe.platform.is_absolute(folder) && probe.is_folder(folder)) {
      add_once(instances, probe.real_path(folder));
    }
  }
  return instances;
}

// The 32-bit compiler for the same target runs out of memory on large kernels, so it comes last.
optional<Path> compiler_in_toolset(Probe& probe, const Path& folder, const string& target) {
  return probe.find_path(folder, {format("bin/Host{}/{}/cl.exe", {native_target(probe.platform), target}),
                                  format("bin/Host*/{}/cl.exe", {target})});
}

HostCompiler inspect_toolset(Probe& probe, const Path& compiler) {
  if (!probe.is_program(compiler)) return {compiler, Absent{"does not exist"}};
  HostCompiler result{probe.real_path(compiler)};
  const optional<Toolset> toolset = toolset_of(result.path);
  if (!toolset) return {compiler, Absent{"is not the cl.exe of a Visual Studio from 2017 on"}};
  const Path header = toolset->folder + "/include/yvals_core.h";
  if (!probe.find_path(toolset->folder, {"include/vcruntime.h"})) {
    return {result.path, Absent{"has no headers beside it"}};
  }
  result.identity = CompilerIdentity{CompilerFamily::msvc, Version(19, toolset->version.minor)};
  probe.scan_file(header, "Unexpected compiler version, expected ", 64, [&](string_view text) {
    parse_oldest_compiler(text, result.oldest_compilers);
    return false;
  });
  return result;
}

std::vector<HostCompiler> find_toolsets(Probe& probe, const Paths& instances) {
  // Each starts with its version, to be sorted by.
  Strings found;
  for (const Path& instance : instances) {
    for (const Path& folder : probe.find_paths(instance, {"VC/Tools/MSVC/[0-9]*"})) {
      const optional<Path> compiler = compiler_in_toolset(probe, folder, native_target(probe.platform));
      if (compiler) found.push_back(format("{}|{}", {base_name(folder), *compiler}));
    }
  }
  sort_naturally(found);
  std::vector<HostCompiler> toolsets;
  for (size_t at = found.size(); at-- > 0;) toolsets.push_back(inspect_toolset(probe, after(found[at], "|")));
  return toolsets;
}

// The one that a developer prompt has chosen, else the newest. An uninstall leaves some folders of a release behind.
optional<Path> find_sdk_headers(Probe& probe) {
  Paths roots = {
      probe.variable("WindowsSdkDir").value_or(""),
      probe.system.registry_value(R"(SOFTWARE\WOW6432Node\Microsoft\Windows Kits\Installed Roots)", "KitsRoot10")
          .value_or(""),
      probe.system.system_path("/Program Files (x86)/Windows Kits/10")};
  const string chosen = trim(probe.variable("WindowsSDKVersion").value_or(""), "\\");
  const string target = native_target(probe.platform);
  for (const Path& written : roots) {
    if (!probe.platform.is_absolute(written)) continue;
    const Path root = probe.system.absolute_path(written);
    for (const Path& headers : probe.find_paths(root, {"Include/" + value_or(chosen, "none"), "Include/10.*"})) {
      const string release = base_name(headers);
      const bool has_headers = probe.exists(headers + "/um/Windows.h") && probe.exists(headers + "/ucrt/corecrt.h");
      if (has_headers && probe.exists(format("{}/Lib/{}/um/{}/kernel32.lib", {root, release, target}))) return headers;
    }
  }
  return {};
}

// People name a toolset by its compiler, by a folder of it, or by a version such as 14.39.
HostCompiler named_toolset(Probe& probe, const VisualStudio& studio, const string& value) {
  const string typed = unquote(value);
  const optional<Version> version = consists_of(typed, "0123456789.") ? parse_dotted_version(typed) : std::nullopt;
  for (const HostCompiler& compiler : version ? studio.toolsets : std::vector<HostCompiler>()) {
    if (toolset_of(compiler.path)->version.compare(*version) == 0) return compiler;
  }
  if (version) return {"MSVC " + typed, Absent{"is not installed"}};
  if (!probe.is_folder(typed)) return inspect_toolset(probe, probe.named_program(typed));
  const Path folder = probe.system.absolute_path(typed);
  const optional<Path> within = compiler_in_toolset(probe, folder, native_target(probe.platform));
  return inspect_toolset(probe, within.value_or(folder + "/cl.exe"));
}

// Before a language is enabled, a Visual Studio generator has settled on a toolset without naming its compiler.
optional<Setting> generators_toolset(Probe& probe, const Request& request) {
  const Path& instance = get(request.cmake, "CMAKE_GENERATOR_INSTANCE");
  if (!is_visual_studio(get(request.cmake, "CMAKE_GENERATOR")) || instance.empty()) return {};
  const string family = get(request.cmake, "CMAKE_VS_PLATFORM_TOOLSET");
  const string usual = bare_value(probe.read_first(
      instance + "/VC/Auxiliary/Build",
      {format("Microsoft.VCToolsVersion.{}.default.txt", {family}), "Microsoft.VCToolsVersion.default.txt"}));
  const string version = value_or(get(request.cmake, "CMAKE_VS_PLATFORM_TOOLSET_VERSION"), usual);
  const optional<Path> folder = probe.find_path(instance, {format("VC/Tools/MSVC/{}*", {version})});
  const string named = replace_all(lower(get(request.cmake, "CMAKE_VS_PLATFORM_NAME")), "win32", "x86");
  const string target = value_or(named, native_target(probe.platform));
  const optional<Path> compiler = folder ? compiler_in_toolset(probe, *folder, target) : std::nullopt;
  if (!compiler) return {};
  return Setting{"the generator", *compiler};
}

// What a project has taken binds, since a newer toolset's objects do not link with an older one's libraries.
optional<Setting> find_toolset_pin(Probe& probe, const Vendor& vendor, const Request& request) {
  optional<Setting> pin = request.from_cmake({"CMAKE_CXX_COMPILER"});
  // clang works with any toolset's library.
  if (pin && starts_with(probe.platform.program_name(pin->value), "clang")) pin.reset();
  if (!pin) pin = generators_toolset(probe, request);
  if (!pin) pin = host_compiler_pin(vendor, request);
  const optional<string> in_flags = suggested_host_compiler(vendor, request);
  if (!pin && in_flags) pin = Setting{vendor.variables.compiler_flags[0], *in_flags};
  return pin;
}

optional<Path> find_build_folder(Probe& probe, const Request& request) {
  const char* settings = R"(SYSTEM\CurrentControlSet\Control\FileSystem)";
  if (!request.command || probe.system.registry_value(settings, "LongPathsEnabled") == "1") return {};
  if (request.command_fetches_source) return probe.system.temporary_folder();
  if (probe.exists("setup.py")) return probe.system.absolute_path(".");
  return {};
}

}  // namespace

void parse_oldest_compiler(string_view text, StringMap& oldest) {
  const optional<Version> version = parse_version_numbers(after(text, " "));
  if (version) oldest[before(text, " ")] = version->text;
}

void probe_visual_studio(const System& system, const Request& request, Snapshot& snapshot) {
  Probe probe(system);
  VisualStudio& studio = snapshot.visual_studio;
  // The files that vswhere reads are read here too, so a search that it has stopped is made again without it.
  studio.why_incomplete = unanswered_in([&] { studio.instances = find_instances(probe, request); });
  Probe skipping = probe.skipping_unanswered();
  if (studio.why_incomplete) studio.instances = find_instances(skipping, request);
  studio.toolsets = find_toolsets(probe, studio.instances);
  studio.sdk_headers = find_sdk_headers(probe);
  studio.installer = probe.find_path(system.system_path(""), {format("{}/setup.exe", {installer_folder})});
  studio.ninja = probe.find_program("ninja");
  if (!studio.ninja) {
    studio.ninja =
        probe.find_path_in(studio.instances, {"Common7/IDE/CommonExtensions/Microsoft/CMake/Ninja/ninja.exe"});
  }
  studio.build_folder = find_build_folder(probe, request);

  const optional<Path> on_path = probe.find_program("cl");
  for (VendorSnapshot& own : snapshot.vendors) {
    HostCompilers compilers{find_toolset_pin(probe, *vendor_for(own.backend), request), {}};
    const optional<string> preferred = compilers.pin ? compilers.pin->value : on_path;
    if (preferred) compilers.all.push_back(named_toolset(probe, studio, *preferred));
    own.host_compilers = compilers;
  }
}

}  // namespace accel
