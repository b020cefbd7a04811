#include "msvc/generators.h"

namespace accel {
namespace {

// The platform toolset that CMake asks for beside a version.
string toolset_family(const Version& version) {
  if (version.minor >= 50) return "v145";
  if (version.minor >= 30) return "v143";
  return version.minor >= 20 ? "v142" : "v141";
}

// How the generator's own choice differs from the toolkit, if it does.
optional<string> generators_objection(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit) {
  const Request& request = machine.request;
  const Platform& platform = machine.snapshot.platform;
  if (!vendor.msvc.generator_option) return format("cannot build {}", {vendor.language.value_or(vendor.title)});
  const string variable = "CMAKE_VS_PLATFORM_TOOLSET_" + upper(*vendor.msvc.generator_option);
  const auto is_chosen = [&](string_view root) {
    return platform.key(trim(platform.to_path(root), "/")) == platform.key(trim(toolkit.root, "/"));
  };
  const Path& named = get(request.cmake, variable + "_CUSTOM_DIR");
  if (!named.empty()) return is_chosen(named) ? std::nullopt : non_empty("was given " + named);
  const string& release = get(request.cmake, variable);
  if (release.empty()) return format("has the build rules of no {}", {vendor.title});
  if (release != toolkit.version.release().text) return format("takes {} {}", {vendor.title, release});
  // Those rules find their toolkit through the variable that its installer has set.
  const string pointer = vendor.places.root_variables.value_or("") + replace_all(release, ".", "_");
  const Path& root = get(request.environment, pointer);
  if (is_chosen(root)) return {};
  return format("looks for it in {}, which is {}", {pointer, value_or(root, "not set")});
}

}  // namespace

bool is_visual_studio(string_view generator) { return starts_with(generator, "Visual Studio"); }

optional<string> generator_toolset(const Vendor& vendor, const Toolkit& toolkit, const Toolset& toolset) {
  if (!vendor.msvc.generator_option || toolkit.folders.count(msbuild_folder) == 0 || contains(toolkit.root, ",")) {
    return {};
  }
  return format("{},version={},{}={}",
                {toolset_family(toolset.version), toolset.version.text, *vendor.msvc.generator_option, toolkit.root});
}

Fix configure_anew_fix(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, const Toolset& toolset) {
  const StringMap& cmake = machine.request.cmake;
  const Platform& platform = machine.snapshot.platform;
  const optional<Version> version = parse_version(get(cmake, "CMAKE_VERSION"));
  const bool can_start_afresh = !version || !version->is_before(Version(3, 24));
  Strings command = {"cmake", "-S", get(cmake, "CMAKE_SOURCE_DIR"), "-B", get(cmake, "CMAKE_BINARY_DIR")};
  if (can_start_afresh) command.emplace_back("--fresh");
  if (!can_start_afresh) command.back() += "-new";

  const string& generator = get(cmake, "CMAKE_GENERATOR");
  const optional<string> option = generator_toolset(vendor, toolkit, toolset);
  const bool is_generators = platform.key(toolset.instance) == platform.key(get(cmake, "CMAKE_GENERATOR_INSTANCE"));
  Fix fix;
  if (is_visual_studio(generator) && option && is_generators) {
    Strings with_toolset = command;
    append(with_toolset, {"-G", generator, "-A", toolset.target, "-T", *option});
    fix = command_fix("Configure anew with this -T, and your own options", with_toolset);
  }
  // Included before project(), the package chooses the C++ compiler too.
  append(command, {"-G", machine.snapshot.visual_studio.ninja ? "Ninja" : "NMake Makefiles",
                   format("-DCMAKE_PROJECT_INCLUDE_BEFORE={}/AccelInject.cmake", {get(cmake, "AccelToolchain_DIR")})});
  const optional<Path>& ninja = machine.snapshot.visual_studio.ninja;
  command.push_back("-DCMAKE_MAKE_PROGRAM=" + ninja.value_or(format("{}/bin/Host{}/{}/nmake.exe",
                                                                    {toolset.folder, toolset.target, toolset.target})));
  const string summary = format("Configure anew with your own options, and let MSVC {} be chosen before project()",
                                {toolset.version.release().text});
  return fix.or_else(command_fix(summary, command));
}

Findings check_generator(const Machine& machine, const Plan& plan, const Toolset& toolset) {
  const Vendor& vendor = *vendor_for(plan.backend);
  const Toolkit& toolkit = plan.build->toolkit;
  Findings findings;
  if (const optional<string> objection = generators_objection(machine, vendor, toolkit)) {
    findings.error(Code::generator_mismatch,
                   format("the choice is {} {} in {}, but the generator {} {}",
                          {vendor.title, toolkit.version.text, toolkit.root,
                           get(machine.request.cmake, "CMAKE_GENERATOR"), *objection}),
                   configure_anew_fix(machine, vendor, toolkit, toolset));
  }
  return findings;
}

}  // namespace accel
