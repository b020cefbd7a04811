// What can go wrong only while a project is being configured.
#include "choose/choose.h"

#include "choose/variant.h"
#include "vendors/needs.h"

namespace accel {
namespace {

constexpr const char* settled_host_compiler = "ACCEL_SETTLED_HOST_COMPILER";

// CMake splits lists at `;`, nests brackets in them, and pastes compilers' paths unescaped into its own files.
optional<string> what_cmake_cannot_take(const Path& path) {
  if (contains(path, "\n") || contains(path, "\r")) return "a line end";
  for (const string_view part : {";", "\"", "\\", "${"}) {
    if (contains(path, part)) return format("'{}'", {part});
  }
  if (fields(path, '[').size() != fields(path, ']').size()) return "an unpaired bracket";
  return {};
}

void check_paths(const Plan& plan, const BuildSettings& settings, Findings& findings) {
  for (const Path& folder : settings.run_paths) {
    if (!contains(folder, ",")) continue;
    findings.error(Code::path_unsupported,
                   format("CMake cannot put {} into a RUNPATH, since it holds a comma", {folder}),
                   advice("Name another store with ACCEL_STORE"));
  }
  Paths paths = {plan.torch->cmake_folder.value_or("")};
  if (plan.build && plan.build->host_compiler) paths.push_back(plan.build->host_compiler->path);
  if (plan.build) paths.push_back(plan.build->toolkit.driver().path);
  for (const Path& path : paths) {
    const optional<string> culprit = what_cmake_cannot_take(path);
    if (!culprit) continue;
    findings.error(Code::path_unsupported, format("CMake cannot take the path {}, which holds {}", {path, *culprit}),
                   advice("Rename or move that folder"));
  }
}

void check_build_folder(const Machine& machine, const Plan& plan, Findings& findings) {
  const VendorSnapshot* own = plan.backend ? snapshot_of(machine.snapshot, *plan.backend) : nullptr;
  const bool host_is_pinned = own != nullptr && own->host_compilers.is_known() && own->host_compilers->pin;
  const Path& folder = get(machine.request.cmake, "CMAKE_BINARY_DIR");
  for (const auto& [variable, chosen] : settled_choice(plan)) {
    const string& settled = get(machine.request.cmake, variable);
    // An unpinned host compiler only looks different because project() has named the C++ compiler since.
    if (settled.empty() || settled == chosen || (variable == settled_host_compiler && !host_is_pinned)) continue;
    Strings removal = split(plan.platform.shell == Shell::posix ? "rm -r" : "cmake -E rm -r");
    append(removal, {folder + "/CMakeCache.txt", folder + "/CMakeFiles"});
    findings.error(
        Code::build_dir_stale,
        format("this build folder was set up with {}, but the choice is now {}", {settled, value_or(chosen, "none")}),
        command_fix("CMake keeps what it found first. Clear it and configure again", removal));
    return;
  }
}

// scikit-build-core has named the wheel before CMake starts.
void check_wheel_name(const Request& request, const string& variant, Findings& findings) {
  const optional<PackageVersion> named = parse_package_version(get(request.cmake, "SKBUILD_PROJECT_VERSION_FULL"));
  if (!named || !names_another_variant(*named, variant)) return;
  findings.error(Code::variant_mismatch,
                 format("the wheel is named {}, but this configuration builds {}", {named->text(), variant}),
                 advice("Give both the same request: set ACCEL_ variables in the environment or in the provider's "
                        "settings, not as CMake definitions"));
}

}  // namespace

StringMap settled_choice(const Plan& plan) {
  StringMap settled;
  string& compiler = settled["ACCEL_SETTLED_COMPILER"];
  string& host_compiler = settled[settled_host_compiler];
  settled["ACCEL_SETTLED_TORCH"] = plan.torch->cmake_folder.value_or("");
  if (!plan.build) return settled;
  const Compiler& driver = plan.build->toolkit.driver();
  compiler = format("{} {}", {driver.path, text_of(driver.version)});
  const optional<HostCompiler>& host = plan.build->host_compiler;
  if (host && host->identity.is_known()) {
    host_compiler = format("{} {}", {family_name(host->identity->family), host->identity->version.text});
  }
  return settled;
}

Findings check_configuration(const Machine& machine, const Plan& plan, const BuildSettings& settings,
                             const optional<string>& variant) {
  Findings findings;
  check_paths(plan, settings, findings);
  check_build_folder(machine, plan, findings);
  if (variant) check_wheel_name(machine.request, *variant, findings);
  return findings;
}

}  // namespace accel
