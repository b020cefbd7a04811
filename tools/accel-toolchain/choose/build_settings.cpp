#include "choose/build_settings.h"

#include <algorithm>

#include "base/quoting.h"
#include "choose/choose.h"
#include "choose/options.h"
#include "vendors/msvc_hooks.h"
#include "vendors/registry.h"

namespace accel {
namespace {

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
                     {machine.snapshot.platform.header_variable(), {}, {folder}}, settings);
}

// Returns the folder, in the tree, that has these headers and no others.
Path link_headers(const string& name, const Paths& headers, BuildSettings& settings) {
  for (const Path& header : headers) settings.links[format("{}/include/{}", {name, base_name(header)})] = header;
  return format("{}/{}/include", {settings.tree_folder, name});
}

// Projects' own find modules try NCCL_ROOT and its like first, and then a fixed toolkit's folder.
void name_library_root(const Request& request, const string& library, const Path& root, bool has_unfit_rival,
                       BuildSettings& settings) {
  const string variable = upper(library) + "_ROOT";
  if (!has_unfit_rival && (request.from_cmake({variable}) || request.from_environment({variable}))) return;
  (request.is_configuring() ? settings.cmake_variables : settings.environment)[variable] = root;
}

// It finds the libraries that it needs beside its real file. A stub must never be found at all.
optional<Path> run_folder(const Platform& platform, const Library& library) {
  const Path folder = parent(library.file);
  if (base_name(folder) == "stubs" || !contains(base_name(library.file), platform.shared_library_suffix)) return {};
  return folder;
}

// Nothing else tells the loader of the store. A torch has loaded its own runtime by then.
Paths store_run_paths(const Machine& machine, const Plan& plan) {
  const Vendor& vendor = *vendor_for(plan.backend);
  Paths folders;
  for (const Library& library : plan.build->toolkit.libraries) {
    const bool is_torchs = library.name == vendor.runtime_library && vendor_of(plan.torch) == &vendor;
    if (is_torchs || !is_within(library.file, machine.snapshot.store.folder) || plan.platform.uses_msvc) continue;
    add_once(folders, run_folder(plan.platform, library).value_or(""));
  }
  return folders;
}

// LD_RUN_PATH reaches a link that ignores LDFLAGS, but the linker passes it over once it is given any -rpath.
void export_run_paths(const Machine& machine, BuildSettings& settings) {
  const Platform& platform = machine.snapshot.platform;
  ListEdit edit = {"LD_RUN_PATH"};
  for (const Path& folder : settings.run_paths) edit.append.push_back(plain_path(platform, folder, settings));
  edit_path_variable(machine.request, platform, edit, settings);
  const string& folders = get(settings.environment, "LD_RUN_PATH");
  if (folders.empty()) return;
  // Device compilers know this form too.
  const string flags = platform.command_line({"-Xlinker", "-rpath=" + folders});
  settings.environment["LDFLAGS"] = trim(format("{} {}", {get(machine.request.environment, "LDFLAGS"), flags}));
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
  const bool has_unfit_rival = settings.build->toolkit.unfit_library(library.name) != nullptr;
  if (known != nullptr && known->shipped_apart) {
    if (!shares_prefix && contains(name, versioned)) settings.links[own + "/include"] = headers;
    name_library_root(machine.request, library.name, parent(folder), has_unfit_rival, settings);
  }
  ListEdit& prefixes = settings.cmake_lists["CMAKE_PREFIX_PATH"];
  (has_unfit_rival ? prefixes.prepend : prefixes.append).push_back(parent(headers));
  settings.cmake_lists["CMAKE_LIBRARY_PATH"].append.push_back(folder);
  if (!shares_prefix || !library.own_headers.empty()) {
    settings.library_headers[library.name] = headers;
    add_include_dir(machine, headers, settings);
  }
  if (machine.request.is_configuring()) {
    const optional<Path> home = run_folder(platform, library);
    if (home && !contains(*home, ",")) settings.cmake_lists["CMAKE_BUILD_RPATH"].append.push_back(*home);
    return;
  }
  edit_path_variable(machine.request, platform, {platform.library_variable(), {}, {folder}}, settings);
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
      format("{} cores would outgrow the {} MiB of memory, so env and exec set MAX_JOBS={}",
             {std::to_string(resources->cores), std::to_string(resources->memory_limit_mib), std::to_string(jobs)}));
}

void add_toolkit_settings(const Machine& machine, const Plan& plan, BuildSettings& settings, Findings& findings) {
  const Request& request = machine.request;
  const Vendor& vendor = *vendor_for(plan.backend);
  settings.run_paths = store_run_paths(machine, plan);
  const Build build = with_plain_paths(plan.platform, machine.snapshot.store.folder, *plan.build, settings);
  settings.build = build;
  const Toolkit& toolkit = build.toolkit;
  if (toolkit.links.empty() && !plan.platform.is_plain(toolkit.root)) {
    findings.note(Code::path_unsupported,
                  format("{} has a $ or a quote in its path, at which {} and torch's builds may fail",
                         {toolkit.root, vendor.compiler}),
                  advice("Rename or move that folder"));
  }
  for (const Library& library : toolkit.libraries) settings.library_files[library.name] = library.file;
  findings.add(vendor.add_settings({request, plan.platform, plan.torch, build, machine.snapshot.launcher}, settings));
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
  const optional<HostCompiler>& host = build.host_compiler;
  if (host && host->is_in_store && !request.is_configuring()) {
    edit_path_variable(request, plan.platform, {"PATH", {}, {parent(host->path)}}, settings);
  }
  if (const Msvc* msvc = msvc_for(plan.platform)) findings.add(msvc->add_settings(machine, plan, settings));
  limit_jobs(machine, settings, findings);
  add_runpath(request, toolkit, settings);
  if (!request.is_configuring()) export_run_paths(machine, settings);
  if (request.has_enabled(vendor.language)) {
    settings.cmake_variables.erase(format("CMAKE_{}_COMPILER", {*vendor.language}));
    settings.cmake_variables.erase(format("CMAKE_{}_HOST_COMPILER", {*vendor.language}));
  }
}

// Of the versions alone, so that equal builds in two places stay equal.
string choice_id(const Plan& plan) {
  Strings versions = {plan.torch->version.text, plan.torch->cxx11_abi == false ? "old ABI" : ""};
  for (const NamedVersions* parts : {&plan.torch->runtimes, &plan.torch->plugins}) {
    for (const NamedVersion& part : *parts) versions.push_back(text_of(part.version));
  }
  if (plan.build) append(versions, {plan.build->toolkit.version.text, text_of(plan.build->toolkit.driver().version)});
  if (plan.jax_headers) versions.push_back(plan.jax_headers->ffi.text);
  return short_hash(join(versions));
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
  if (request.launcher) registry().add_launcher_settings(machine, plan, settings, findings);
  settings.choice_id = choice_id(plan);
  add_torch_settings(machine, plan, settings);
  if (plan.jax_headers) {
    settings.library_files["jax"] = plan.jax_headers->folder + "/xla/ffi/api/ffi.h";
    settings.library_headers["jax"] = plan.jax_headers->folder;
  }
  if (settings.has_tree() && !request.output_folder && !cache.is_known()) {
    findings.error(Code::cache_unusable, "the build needs a folder for links and settings, but " + cache.reason(),
                   advice("Set XDG_CACHE_HOME to a folder of your own"));
  }
  if (plan.build && !settings.links.empty() && !plan.platform.is_plain(settings.tree_folder)) {
    findings.error(Code::path_unsupported,
                   format("the toolkit is reached through links in {}, and compilers cannot take a $ or a quote there",
                          {settings.tree_folder}),
                   advice("Build in another folder"));
  }
  if (request.is_configuring()) {
    settings.settled_choice = settled_choice(plan);
    settings.foreign_roots = foreign_roots(machine.snapshot, plan);
    settings.python = machine.snapshot.interpreter;
    settings.tools_torch = value_or(
        plan.torch->folder,
        get(machine.snapshot.python.is_known() ? machine.snapshot.python->package_folders : StringMap(), "torch"));
    settings.kept_request = request_to_keep(request);
    settings.watched_paths = watchable_paths(machine.snapshot, plan);
  } else {
    edit_path_variable(request, plan.platform, settings.cmake_lists["CMAKE_PREFIX_PATH"], settings);
  }
  return settings;
}

}  // namespace accel
