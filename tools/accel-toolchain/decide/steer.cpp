#include "decide/steer.h"

#include "base/paths.h"
#include "base/quoting.h"
#include "decide/package_version.h"

namespace accel {
namespace {

// One folder for each toolkit, so that links to two of them never mix.
string folder_name(const Verdict& verdict) {
  unsigned long long hash = 0;
  for (const char letter : verdict.build.toolkit->root) hash = hash * 131 + static_cast<unsigned char>(letter);
  return fill("{}-{}-{}", {verdict.backend, percent_encoded(verdict.build.toolkit->compiler_version),
                           std::to_string(hash % 100000000)});
}

void steer_torch(const Request& request, const Torch& torch, const Vendor* vendor, Steering& steering) {
  if (torch.cmake_folder.empty()) return;
  (request.configuring() ? steering.variables : steering.environment)["Torch_DIR"] = torch.cmake_folder;
  // conda's torch needs its protobuf. A project that did not ask for torch gets that prefix inside torch's search
  // alone.
  const string prefix = parent(torch.cmake_folder, 3);
  if (request.needs_torch || !request.configuring()) {
    steering.lists_to_end["CMAKE_PREFIX_PATH"] = prefix;
  } else {
    steering.variables["Torch_ROOT"] = prefix;
  }
  if (!request.needs_torch) return;
  if (torch.cxx11_abi == "false") steering.definitions.emplace_back("_GLIBCXX_USE_CXX11_ABI=0");
  for (const string& language : split("CXX " + (vendor != nullptr ? vendor->language : ""))) {
    const string variable = fill("CMAKE_{}_STANDARD", {language});
    const long present = number(either(get(request.cmake, variable), get(request.cmake, "CMAKE_CXX_STANDARD")));
    if (present < number(torch.cxx_standard) || present == 98) steering.variables[variable] = torch.cxx_standard;
  }
}

void add_runpath(const Toolkit& toolkit, const Request& request, Steering& steering) {
  Words folders;
  for (const string& folder : toolkit.library_dirs) {
    // The loader searches the system's folders anyway, and a RUNPATH there would beat other libraries' own.
    const bool system_folder = toolkit.shares_root && ends_with(toolkit.root, "/usr");
    if (!system_folder && !request.cross_compiling()) folders.push_back(folder);
  }
  if (request.configuring()) steering.lists_to_lead["CMAKE_BUILD_RPATH"] = join(folders, ";");
}

// CMake splits lists at `;`, nests brackets in them, and pastes compilers' paths unescaped into its own files.
void check_paths(const Facts& facts, const Verdict& verdict, Findings& findings) {
  Words paths = {facts.torch.cmake_folder, verdict.build.host_compiler.path};
  if (verdict.build.toolkit != nullptr) paths.push_back(verdict.build.toolkit->compiler);
  for (const string& path : paths) {
    string culprit = fields(path, '[').size() != fields(path, ']').size() ? "an unpaired bracket" : "";
    for (const View bad : {";", "\"", "\\", "${"}) {
      if (contains(path, bad)) culprit = fill("'{}'", {bad});
    }
    if (contains(path, "\n") || contains(path, "\r")) culprit = "a line end";
    if (culprit.empty()) continue;
    findings.error("path-unsupported", fill("CMake cannot take the path {}, which holds {}", {path, culprit}),
                   "Rename or move that folder.");
  }
}

void check_build_folder(const Request& request, const Facts& facts, const Verdict& verdict, Findings& findings) {
  bool host_pinned = false;
  for (const VendorFacts& vendor : facts.vendors) {
    host_pinned = host_pinned || (vendor.vendor == verdict.vendor && vendor.host_compilers.pin);
  }
  for (const auto& [variable, chosen] : settled_choice(facts, verdict)) {
    const string& settled = get(request.cmake, variable);
    // An unpinned host compiler only looks different because project() has named the C++ compiler since.
    if (settled.empty() || settled == chosen || (contains(variable, "HOST") && !host_pinned)) continue;
    const string folder = shell_quoted(get(request.cmake, "CMAKE_BINARY_DIR"));
    findings.error(
        "build-dir-stale",
        fill("this build folder was set up with {}, but the choice is now {}", {settled, either(chosen, "none")}),
        fill("CMake keeps what it found first. Clear it and configure again:\n  rm -r "
             "{}/CMakeCache.txt {}/CMakeFiles",
             {folder, folder}));
    return;
  }
}

// scikit-build-core has named the wheel before CMake starts.
void check_wheel_name(const Request& request, const Verdict& verdict, Findings& findings) {
  const PackageVersion named = parse_package_version(get(request.cmake, "SKBUILD_PROJECT_VERSION_FULL"));
  if (!names_another_variant(named, verdict.label)) return;
  findings.error("variant-mismatch",
                 fill("the wheel is named {}, but this configuration builds {}", {named.text(), verdict.label}),
                 "Give both the same request: set ACCEL_ variables in the environment or in the provider's settings, "
                 "not as CMake definitions.");
}

}  // namespace

Table settled_choice(const Facts& facts, const Verdict& verdict) {
  const Toolkit* toolkit = verdict.build.toolkit;
  const HostCompiler& host = verdict.build.host_compiler;
  return {{"ACCEL_SETTLED_COMPILER",
           toolkit == nullptr ? "" : fill("{} {}", {toolkit->compiler, toolkit->compiler_version})},
          {"ACCEL_SETTLED_TORCH", facts.torch.cmake_folder},
          {"ACCEL_SETTLED_HOST_COMPILER", trim(fill("{} {}", {host.family, host.version}))}};
}

Steering steer(const Request& request, const Facts& facts, const string& folder, Verdict& verdict) {
  Steering steering;
  if (verdict.findings.failed()) return steering;
  if (verdict.build.toolkit != nullptr) {
    steering.folder = fill("{}/{}", {folder, folder_name(verdict)});
    verdict.vendor->steer(verdict.build, facts.torch, request, steering);
    add_runpath(*verdict.build.toolkit, request, steering);
    if (request.language_enabled(verdict.vendor->language)) {
      for (const char* fixed : {"CMAKE_{}_COMPILER", "CMAKE_{}_HOST_COMPILER"}) {
        steering.variables.erase(fill(fixed, {verdict.vendor->language}));
      }
    }
  }
  steer_torch(request, facts.torch, verdict.vendor, steering);
  if (request.configuring()) {
    check_paths(facts, verdict, steering.findings);
    check_build_folder(request, facts, verdict, steering.findings);
    check_wheel_name(request, verdict, steering.findings);
  }
  steering.findings.allow(request.allowed_codes);
  verdict.findings.add(steering.findings);
  return steering;
}

}  // namespace accel
