#include "choose/build_settings.h"

#include <algorithm>

#include "base/quoting.h"
#include "choose/cmake_checks.h"
#include "choose/kept_request.h"
#include "choose/launcher_settings.h"
#include "choose/msvc_hooks.h"
#include "vendors/registry.h"

namespace accel {
namespace {

string short_hash(const Path& path) {
  unsigned long long hash = 0;
  for (const char letter : path) hash = hash * 131 + static_cast<unsigned char>(letter);
  return std::to_string(hash % 100000000);
}

// One folder for each toolkit, so that links to two of them never mix.
string tree_name(const Backend& backend, const Toolkit& toolkit) {
  return format("{}-{}-{}",
                {backend.name, percent_encoded(text_of(toolkit.driver().version)), short_hash(toolkit.root)});
}

void add_runpath(const Request& request, const Toolkit& toolkit, BuildSettings& settings) {
  // The loader searches the system's folders anyway, and a RUNPATH there would beat other libraries' own.
  if (!request.is_configuring() || request.is_cross_compiling() || toolkit.packager == Packager::distribution) return;
  for (const Path& folder : toolkit.library_dirs) {
    // The linker gets it through -Wl, which splits at commas.
    if (!contains(folder, ",")) settings.cmake_lists["CMAKE_BUILD_RPATH"].prepend.push_back(folder);
  }
  // The tree is in the build folder, whose path would otherwise change each binary's build id.
  if (!settings.links.empty()) settings.cmake_variables["CMAKE_BUILD_RPATH_USE_ORIGIN"] = "ON";
}

void add_include_dir(const Machine& machine, const Path& folder, BuildSettings& settings) {
  add_once(settings.include_dirs, folder);
  // CMake would take a folder in CPATH for one of the compiler's own, and leave it out of the build.
  if (machine.request.is_configuring()) return;
  edit_path_variable(machine.request, machine.snapshot.platform,
                     {machine.snapshot.platform.header_variable, {}, {folder}}, settings);
}

// Returns the folder, in the tree, that has these headers and no others.
Path link_headers(const string& name, const Paths& headers, BuildSettings& settings) {
  for (const Path& header : headers) settings.links[format("{}/include/{}", {name, base_name(header)})] = header;
  return format("{}/{}/include", {settings.tree_folder, name});
}

// Projects' own find modules try NCCL_ROOT and its like first, and then a fixed toolkit's folder.
void name_library_root(const Request& request, const string& library, const Path& root, BuildSettings& settings) {
  const string variable = upper(library) + "_ROOT";
  if (request.from_cmake({variable}) || request.from_environment({variable})) return;
  (request.is_configuring() ? settings.cmake_variables : settings.environment)[variable] = root;
}

// A library that was found apart from the toolkit must reach the build too.
void add_library_settings(const Machine& machine, const Vendor& vendor, const Library& library,
                          BuildSettings& settings) {
  const Platform& platform = machine.snapshot.platform;
  const string own = format("{}-{}", {library.name, short_hash(*library.prefix)});
  const bool shares_prefix = library.shares_prefix;
  const Path headers = shares_prefix ? link_headers(own, library.own_headers, settings) : *library.prefix + "/include";
  Path folder = parent(library.file);
  // Wheels have only the versioned name, which no linker looks for.
  const string name = base_name(library.file);
  const string versioned = platform.shared_library_suffix + ".";
  if (shares_prefix || contains(name, versioned)) {
    settings.links[format("{}/lib/{}", {own, name})] = library.file;
    folder = format("{}/{}/lib", {settings.tree_folder, own});
  }
  if (contains(name, versioned)) {
    settings.links[format("{}/lib/{}{}", {own, before(name, versioned), platform.shared_library_suffix})] =
        library.file;
  }
  const KnownLibrary* known = vendor.library(library.name);
  if (known != nullptr && known->shipped_apart) {
    if (!shares_prefix && contains(name, versioned)) settings.links[own + "/include"] = headers;
    name_library_root(machine.request, library.name, parent(folder), settings);
  }
  settings.cmake_lists["CMAKE_PREFIX_PATH"].append.push_back(parent(headers));
  settings.cmake_lists["CMAKE_LIBRARY_PATH"].append.push_back(folder);
  if (!shares_prefix || !library.own_headers.empty()) {
    settings.library_headers[library.name] = headers;
    add_include_dir(machine, headers, settings);
  }
  // It finds the libraries that it needs beside its real file. A stub must never be found at all.
  const Path home = parent(library.file);
  const bool can_be_in_runpath =
      base_name(home) != "stubs" && !contains(home, ",") && contains(name, platform.shared_library_suffix);
  if (can_be_in_runpath && machine.request.is_configuring()) {
    settings.cmake_lists["CMAKE_BUILD_RPATH"].append.push_back(home);
  }
  if (machine.request.is_configuring()) return;
  // Nothing else tells the loader of the store.
  const Path& store = machine.snapshot.store.folder;
  if (can_be_in_runpath && !store.empty() && is_within(home, store)) {
    edit_path_variable(machine.request, platform, {"LD_RUN_PATH", {}, {home}}, settings);
  }
  edit_path_variable(machine.request, platform, {platform.library_variable, {}, {folder}}, settings);
}

// A -D for the language's flags replaces the variable from which CMake would have taken them.
void set_language_flags(const Machine& machine, const string& language, BuildSettings& settings) {
  if (machine.request.is_configuring() || settings.language_options.empty()) return;
  const string variable = language + "FLAGS";
  const string users = value_or(get(settings.environment, variable), get(machine.request.environment, variable));
  const string ours = machine.snapshot.platform.command_line(settings.language_options);
  settings.cmake_variables[format("CMAKE_{}_FLAGS", {language})] = trim(format("{} {}", {users, ours}));
}

// ninja starts a job for each core, and a device compiler can take gigabytes for each.
void limit_jobs(const Machine& machine, BuildSettings& settings, Findings& findings) {
  constexpr Integer mib_for_each_job = 2048;
  const optional<Resources>& resources = machine.snapshot.resources;
  if (!resources || machine.request.from_environment({"MAX_JOBS", "CMAKE_BUILD_PARALLEL_LEVEL"})) return;
  const Integer jobs = std::max(resources->memory_limit_mib / mib_for_each_job, Integer{1});
  if (jobs >= resources->cores) return;
  for (const char* name : {"MAX_JOBS", "CMAKE_BUILD_PARALLEL_LEVEL"}) settings.environment[name] = std::to_string(jobs);
  findings.note(
      Code::jobs_limited,
      format("{} cores would outgrow the memory limit of {} MiB, so env and exec set MAX_JOBS={}",
             {std::to_string(resources->cores), std::to_string(resources->memory_limit_mib), std::to_string(jobs)}));
}

void add_toolkit_settings(const Machine& machine, const Plan& plan, BuildSettings& settings, Findings& findings) {
  const Request& request = machine.request;
  const Vendor& vendor = *vendor_for(plan.backend);
  const Toolkit& toolkit = plan.build->toolkit;
  for (const Library& library : toolkit.libraries) settings.library_files[library.name] = library.file;
  findings.add(vendor.build_rules->add_settings(
      {request, plan.platform, plan.torch, *plan.build, machine.snapshot.launcher}, settings));
  for (const auto& [name, value] : vendor.without_device) {
    const bool user_chose_otherwise = request.environment.count(name) > 0 && get(request.environment, name) != value;
    if (!user_chose_otherwise) settings.environment[name] = value;
  }
  if (vendor.language) set_language_flags(machine, *vendor.language, settings);
  if (!toolkit.shadowed_headers.empty()) {
    add_include_dir(machine, link_headers("shadowed", toolkit.shadowed_headers, settings), settings);
  }
  for (const Library& library : toolkit.libraries) {
    if (library.prefix) add_library_settings(machine, vendor, library, settings);
  }
  // It may be the machine's only compiler, and then Python's build tools look for it by name.
  const optional<HostCompiler>& host = plan.build->host_compiler;
  if (host && host->is_in_store && !request.is_configuring()) {
    edit_path_variable(request, plan.platform, {"PATH", {}, {parent(host->path)}}, settings);
  }
  if (const Msvc* msvc = msvc_for(plan.platform)) findings.add(msvc->add_settings(machine, plan, settings));
  limit_jobs(machine, settings, findings);
  add_runpath(request, toolkit, settings);
  if (request.has_enabled(vendor.language)) {
    settings.cmake_variables.erase(format("CMAKE_{}_COMPILER", {*vendor.language}));
    settings.cmake_variables.erase(format("CMAKE_{}_HOST_COMPILER", {*vendor.language}));
  }
}

void raise_standard(const Request& request, const string& language, Integer wanted, BuildSettings& settings) {
  const string variable = format("CMAKE_{}_STANDARD", {language});
  const optional<Integer> present =
      parse_number(value_or(get(request.cmake, variable), get(request.cmake, "CMAKE_CXX_STANDARD")));
  if (!present || *present < wanted || *present == 98) settings.cmake_variables[variable] = std::to_string(wanted);
}

void add_torch_settings(const Request& request, const Plan& plan, BuildSettings& settings) {
  const Torch& torch = *plan.torch;
  if (const optional<Version>& target = request.stable_abi) {
    // The major and the minor are its two highest bytes.
    const string bytes = {static_cast<char>(target->major), static_cast<char>(target->minor.value_or(0))};
    settings.definitions.push_back(format("TORCH_TARGET_VERSION=0x{}000000000000", {to_hex(bytes)}));
  }
  if (!torch.cmake_folder) return;
  StringMap& variables = request.is_configuring() ? settings.cmake_variables : settings.environment;
  variables["Torch_DIR"] = *torch.cmake_folder;
  // conda's torch needs its protobuf. A project that did not ask for torch gets that prefix in torch's search alone.
  const Path prefix = torch.prefix();
  if (request.needs_torch || !request.is_configuring()) {
    settings.cmake_lists["CMAKE_PREFIX_PATH"].append.push_back(prefix);
  } else {
    settings.cmake_variables["Torch_ROOT"] = prefix;
  }
  if (!request.needs_torch) return;
  if (torch.cxx11_abi == false) settings.definitions.emplace_back("_GLIBCXX_USE_CXX11_ABI=0");
  if (!torch.cxx_standard) return;
  raise_standard(request, "CXX", *torch.cxx_standard, settings);
  const Vendor* vendor = vendor_for(plan.backend);
  if (vendor != nullptr && vendor->language) raise_standard(request, *vendor->language, *torch.cxx_standard, settings);
}

// /usr and torch's own environment hold much that a build rightly takes.
Paths foreign_roots(const Snapshot& snapshot, const Plan& plan) {
  Paths roots;
  for (const Candidate& candidate : plan.candidates) {
    const bool is_shared = is_within(plan.torch->folder, candidate.root) ||
                           (snapshot.python.is_known() && is_within(snapshot.python->prefix, candidate.root)) ||
                           is_within(candidate.root, parent(plan.torch->folder)) || base_name(candidate.root) == "usr";
    const bool is_foreign = plan.build && candidate.rejected && candidate.backend == plan.backend && candidate.version;
    if (is_foreign && !is_shared && !candidate.version->has_release_of(plan.build->toolkit.version)) {
      add_once(roots, candidate.root);
    }
  }
  return roots;
}

// Build tools cannot depend on a path with any of these.
Paths watchable_paths(const Snapshot& snapshot, const Plan& plan) {
  Paths paths = snapshot.watched_paths;
  if (plan.build) append(paths, plan.build->toolkit.watched_paths);
  Paths plain;
  for (const Path& path : paths) {
    if (path.find_first_of(";[]\\\"\n\r$|") == string::npos) add_once(plain, path);
  }
  return plain;
}

}  // namespace

BuildSettings make_build_settings(const Machine& machine, const Plan& plan, Findings& findings) {
  const Request& request = machine.request;
  BuildSettings settings;
  const Probed<Path>& cache = machine.snapshot.cache_folder;
  const string tree = plan.build ? tree_name(*plan.backend, plan.build->toolkit) : Backend::cpu().name;
  settings.tree_folder = format("{}/{}", {request.output_folder.value_or(cache.is_known() ? *cache : ""), tree});
  if (plan.build) add_toolkit_settings(machine, plan, settings, findings);
  add_launcher_settings(machine, plan, settings, findings);
  if (settings.has_tree() && !request.output_folder && !cache.is_known()) {
    findings.error(Code::cache_unusable, "the build needs a tree of links, but " + cache.reason(),
                   advice("Set XDG_CACHE_HOME to a folder of your own"));
  }
  add_torch_settings(request, plan, settings);
  if (request.is_configuring()) {
    settings.settled_choice = settled_choice(plan);
    settings.foreign_roots = foreign_roots(machine.snapshot, plan);
    settings.python = machine.snapshot.interpreter;
    settings.kept_request = request_to_keep(request);
    settings.watched_paths = watchable_paths(machine.snapshot, plan);
  } else {
    if (request.backend) settings.environment["ACCEL_BACKEND"] = request.backend->name;
    edit_path_variable(request, plan.platform, settings.cmake_lists["CMAKE_PREFIX_PATH"], settings);
  }
  return settings;
}

}  // namespace accel
