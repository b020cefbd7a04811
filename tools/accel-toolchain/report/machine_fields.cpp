// The fields of a saved machine. They are a stored format: add to them, and never rename one or change its meaning.
// A new field must be an optional, a Probed or `if_present`, so that older files still load.
#include "report/stored_fields.h"

#include <algorithm>

#include "choose/options.h"
#include "vendors/registry.h"

namespace accel {

// Fields finds these by their argument's namespace, which rules out an unnamed one.

static void describe(Fields& field, Backend& backend) { field("name", backend.name); }

static void describe(Fields& field, Setting& setting) {
  field("name", setting.name);
  field("value", setting.value);
}

static void describe(Fields& field, LibraryNeed& need) {
  field("name", need.name);
  field("backend", need.backend);
  field("is_required", need.is_required);
  field("file", need.file);
}

static void describe(Fields& field, NamedRelease& release) {
  field("setting", release.setting);
  field("backend", release.backend);
  field("version", release.version);
}

static void describe(Fields& field, EarlierExports& exports) {
  field("helper", exports.helper);
  field("compiler", exports.compiler);
  field("torch", exports.torch);
  field("is_exec", exports.is_exec);
  field("will_be_replaced", exports.will_be_replaced);
}

static void describe(Fields& field, Departure& departure) {
  field("kind", departure.kind, departure_kinds());
  field("subject", departure.subject);
  field("value", departure.value);
  field("chosen", departure.chosen);
  field("has_record", departure.has_record);
}

template <class Value>
static void describe_option(Fields& field, const char* name, Value& value) {
  field(name, value);
}

static void describe_option(Fields& field, const char* name, VariantStyle& style) {
  field(name, style, variant_style_names());
}

// A code of a later release cannot be raised here, so allowing it changes nothing.
static void describe_option(Fields& field, const char* name, Codes& codes) {
  Strings names;
  for (const Code code : codes) names.push_back(code_name(code));
  field(name, names);
  codes.clear();
  const Strings known = code_names();
  for (const string& word : names) {
    const auto at = std::find(known.begin(), known.end(), word);
    if (at != known.end()) codes.push_back(static_cast<Code>(at - known.begin()));
  }
}

void describe(Fields& field, Request& request) {
  // What a request does not say was not asked for.
  field.added_later();
#define ACCEL_FIELD(member, ...) describe_option(field, #member, request.member);
#define ACCEL_OTHER(...)
  ACCEL_FOR_EACH_OPTION(ACCEL_FIELD, ACCEL_OTHER)
#undef ACCEL_FIELD
#undef ACCEL_OTHER
  field("python_is_cmakes", request.python_is_cmakes);
  field("command", request.command);
  field("commands_python", request.commands_python);
  field("command_fetches_source", request.command_fetches_source);
  field("release", request.release);
  field("needs_torch", request.needs_torch);
  field("needs_jax", request.needs_jax);
  field("runtime", request.runtime);
  field("named_entries", request.named_entries);
  field("output_folder", request.output_folder);
  field("environment", request.environment);
  field("exports", request.exports);
  field("cmake", request.cmake);
  field("departures", request.departures);
}

static void describe(Fields& field, Platform& platform) {
  field("system", platform.system);
  field("processor", platform.processor);
  field("list_separator", platform.list_separator);
  field("has_drive_letters", platform.has_drive_letters);
  field("program_suffix", platform.program_suffix);
  field("library_prefix", platform.library_prefix);
  field("shared_library_suffix", platform.shared_library_suffix);
  field("static_library_suffix", platform.static_library_suffix);
  field("environment_programs", platform.environment_programs);
  field("null_device", platform.null_device);
  field("shell", platform.shell, shell_names());
  field.added_later();
  field("ignores_case", platform.ignores_case);
  field("has_links", platform.has_links);
  field("uses_msvc", platform.uses_msvc);
  field("home_variable", platform.home_variable);
  field("user_is_root", platform.user_is_root);
}

static void describe(Fields& field, Python& python) {
  field("version", python.version);
  field("prefix", python.prefix);
  field("is_conda", python.is_conda);
  field("module_path", python.module_path);
  field("headers", python.headers);
  field("cxx_library", python.cxx_library);
  field("package_folders", python.package_folders);
}

static void describe(Fields& field, NamedVersion& named) {
  field("name", named.name);
  field("version", named.version);
}

static void describe(Fields& field, Torch& torch) {
  field("folder", torch.folder);
  field("version", torch.version);
  field("runtimes", torch.runtimes);
  field("plugins", torch.plugins);
  field("cxx11_abi", torch.cxx11_abi);
  field("conda_prefix", torch.conda_prefix);
  field("cmake_folder", torch.cmake_folder);
  field("cxx_standard", torch.requirements.cxx_standard);
  field("architectures", torch.requirements.architectures);
  field("libraries", torch.requirements.libraries);
  field("paired_release", torch.paired_release);
  field("oldest_libc", torch.requirements.oldest_libc);
  field("oldest_toolkit", torch.requirements.oldest_toolkit);
  field("oldest_gcc", torch.requirements.oldest_gcc);
  field("oldest_clang", torch.requirements.oldest_clang);
  field("cmake_architecture_pattern", torch.cmake_architecture_pattern);
  field("python_architectures", torch.python_architectures);
  field.added_later();
  field("plugin_folders", torch.plugin_folders);
  field("came_as_wheel", torch.came_as_wheel);
  field("header_libraries", torch.requirements.header_libraries);
  field("architecture_names", torch.requirements.architecture_names);
  field("cmake_libraries", torch.requirements.cmake_libraries);
  field("first_refused_compilers", torch.first_refused_compilers);
  field("published_builds", torch.published_builds);
  field("published_architectures", torch.published_architectures);
  field("device_flags", torch.device_flags);
  field("lacks_old_find_results", torch.lacks_old_find_results);
}

static void describe(Fields& field, Framework& framework) {
  field("name", framework.name);
  field("version", framework.version);
  field("folder", framework.folder);
  field("backend", framework.backend);
  field("release", framework.release);
  field("architectures", framework.architectures);
  field("distributions", framework.distributions);
}

static void describe(Fields& field, JaxHeaders& headers) {
  field("folder", headers.folder);
  field("ffi", headers.ffi);
}

static void describe(Fields& field, Installer& installer) {
  field("name", installer, {"pip", "uv", "conda", "apt", "dnf"});
}

static void describe(Fields& field, Installers& installers) {
  field("python", installers.python);
  field("uv_environment", installers.uv_environment);
  field("conda_prefix", installers.conda_prefix);
  field("system", installers.system);
  field("helper", installers.helper);
  field("conda", installers.conda);
  field("uv", installers.uv);
  field.added_later();
  field("is_complete", installers.is_complete);
  field("system_packages", installers.system_packages);
  field("lacks_package_lists", installers.lacks_package_lists);
  field("libraries_at_hand", installers.libraries_at_hand);
  field("libraries_without_headers", installers.libraries_without_headers);
  field("uv_project", installers.uv_project);
  field("new_environment", installers.new_environment);
  field("lacks_venv", installers.lacks_venv);
}

static void describe(Fields& field, Isolation& isolation) {
  field("frontend", isolation.frontend, {"pip", "uv", "build"});
  field("interpreter", isolation.interpreter);
  field("requirements", isolation.requirements);
}

static void describe(Fields& field, LibraryLead& lead) {
  field("name", lead.name);
  field("major", lead.major);
  field("lost_by", lead.lost_by);
  field("folder", lead.folder);
  field("wheel", lead.wheel);
  field("wheel_site", lead.wheel_site);
  field("wheel_is_found", lead.wheel_is_found);
  field("wheel_needs_place", lead.wheel_needs_place);
}

static void describe(Fields& field, LoadFailure& failure) {
  field("file", failure.file);
  field("damage", failure.damage);
  field("missing_libraries", failure.missing_libraries);
  field("missing_versions", failure.missing_versions);
  field("outdated_library", failure.outdated_library);
  field("symbol_count", failure.symbol_count);
  field("symbols", failure.symbols);
  field("owner", failure.owner, {"torch", "python", "cxx_library", "other"});
  field.added_later();
  field("refusal", failure.refusal, {"none", "executable_stack", "static_tls", "no_entry_point", "other_python"});
  field("leads", failure.leads);
  field("package", failure.package);
  field("unmet_requirements", failure.unmet_requirements);
  field("is_condas", failure.is_condas);
}

static void describe(Fields& field, SharedFile& shared) {
  field("file", shared.file);
  field("kept", shared.kept);
  field("other", shared.other);
}

static void describe(Fields& field, Health& health) {
  field("unknown", health.unknown);
  field("torch_failure", health.torch_failure);
  field("shadowing_files", health.shadowing_files);
  field("driver_stub", health.driver_stub);
  field("shared_files", health.shared_files);
  field("other_majors_wheels", health.other_majors_wheels);
  field("their_users", health.their_users);
}

static void describe(Fields& field, Store& store) {
  field("folder", store.folder);
  field("entries", store.entries);
  field("problem", store.problem);
}

static void describe(Fields& field, Compiler& compiler) {
  field("path", compiler.path);
  field("version", compiler.version);
  field("architectures", compiler.architectures);
  field("oldest_gcc", compiler.gcc.oldest);
  field("oldest_clang", compiler.clang.oldest);
  field("newest_gcc", compiler.gcc.newest);
  field("newest_clang", compiler.clang.newest);
  field("oldest_msvc", compiler.msvc.oldest);
  field("newest_msvc", compiler.msvc.newest);
  field("named_by", compiler.named_by);
  field("problem", compiler.problem);
  field("apt_package", compiler.apt_package);
  field("caution", compiler.caution);
}

static void describe(Fields& field, Library& library) {
  field("name", library.name);
  field("file", library.file);
  field("prefix", library.prefix);
  field.added_later();
  field("is_made_from_header", library.is_made_from_header);
  field("shares_prefix", library.shares_prefix);
  field("own_headers", library.own_headers);
}

static void describe(Fields& field, UnfitLibrary& library) {
  field("name", library.name);
  field("file", library.file);
  field("problem", library.problem);
}

static void describe(Fields& field, FaultyPart& part) {
  field("name", part.name);
  field("problem", part.problem);
  field("stops_every_build", part.stops_every_build);
}

static void describe(Fields& field, Toolkit& toolkit) {
  field("root", toolkit.root);
  field("other_prefixes", toolkit.other_prefixes);
  field("packager", toolkit.packager, {"vendor", "conda", "wheels", "distribution"});
  field("version", toolkit.version);
  field("api_version", toolkit.api_version);
  field("header_version", toolkit.header_version);
  field("compilers", toolkit.compilers);
  field("include_dirs", toolkit.include_dirs);
  field("library_dirs", toolkit.library_dirs);
  field("libraries", toolkit.libraries);
  field("folders", toolkit.folders);
  field("links", toolkit.links);
  field("watched_paths", toolkit.watched_paths);
  field.require(!toolkit.compilers.empty() && !toolkit.include_dirs.empty());
  field.added_later();
  field("shadowed_headers", toolkit.shadowed_headers);
  field("unfit_libraries", toolkit.unfit_libraries);
  field("faulty_parts", toolkit.faulty_parts);
}

static void describe(Fields& field, Installation& installation) {
  static const Strings sources = split(
      "pin hint conda_environment pip_wheels store path search_path default_link standard_folder installer_record "
      "other_conda_environment");
  field("source", installation.source, sources);
  field("setting", installation.setting);
  field("root", installation.root);
  field("version", installation.version);
  field("compiler_version", installation.compiler_version);
  field("toolkit", installation.toolkit);
}

static void describe(Fields& field, Hint& hint) {
  field("setting", hint.setting);
  field("installation", hint.installation);
  field("repaired", hint.repaired);
}

static void describe(Fields& field, FlagFolder& flag) {
  field("variable", flag.variable);
  field("folder", flag.folder);
  field("real_folder", flag.real_folder);
  field.added_later();
  field("flag", flag.flag);
}

static void describe(Fields& field, ToolkitSearch& search) {
  field("pins", search.pins);
  field("hints", search.hints);
  field("installations", search.installations);
  field("flag_folders", search.flag_folders);
  field("over_limit", search.over_limit);
  for (const std::vector<Hint>* hints : {&search.pins, &search.hints}) {
    for (const Hint& hint : *hints) {
      field.require(!hint.installation || *hint.installation < search.installations.size());
    }
  }
}

static void describe(Fields& field, CompilerIdentity& identity) {
  field("family", identity.family, {"gcc", "clang", "msvc"});
  field("version", identity.version);
}

static void describe(Fields& field, HostCompiler& compiler) {
  field("path", compiler.path);
  field("identity", compiler.identity);
  field("cxx_library", compiler.cxx_library);
  field("sysroot_libc", compiler.sysroot_libc);
  field("library_dirs", compiler.library_dirs);
  field.added_later();
  field("is_in_store", compiler.is_in_store);
  field("oldest_compilers", compiler.oldest_compilers);
}

static void describe(Fields& field, HostCompilers& compilers) {
  field("pin", compilers.pin);
  field("all", compilers.all);
}

static void describe(Fields& field, VisualStudio& studio) {
  field("instances", studio.instances);
  field("toolsets", studio.toolsets);
  field("doubt", studio.why_incomplete);
  field("sdk_headers", studio.sdk_headers);
  field("installer", studio.installer);
  field("ninja", studio.ninja);
  field("build_folder", studio.build_folder);
}

static void describe(Fields& field, VendorSnapshot& vendor) {
  field("backend", vendor.backend);
  field("binding_pin", vendor.binding_pin);
  field("search", vendor.search);
  field("host_compilers", vendor.host_compilers);
}

static void describe(Fields& field, Device& device) {
  field("id", device.id);
  field("name", device.name);
  field("architecture", device.architecture);
  field("uuid", device.uuid);
  field("memory_mib", device.memory_mib);
  field("mask_entry", device.mask_entry);
  field("is_split", device.is_split);
  field("is_gpu", device.is_gpu);
}

static void describe(Fields& field, ProbeFailure& failure) {
  field("cause", failure.cause, {"tool_failed", "no_permission", "cannot_count"});
  field("message", failure.message);
  field("error_code", failure.error_code);
  field("user", failure.user);
  field("plain_library_path", failure.plain_library_path);
}

static void describe(Fields& field, Inventory& inventory) {
  field("kind", inventory.kind);
  field("depth", inventory.depth, {"files", "list", "driver", "everything"});
  field("devices", inventory.devices);
  field("failures", inventory.failures);
  field("hidden_by", inventory.hidden_by);
  field("driver", inventory.driver);
  field("api_version", inventory.api_version);
  field("topology", inventory.topology);
  field("under_wsl", inventory.under_wsl);
  field("order_is_unknown", inventory.order_is_unknown);
  field.added_later();
  field("is_embedded", inventory.is_embedded);
}

static void describe(Fields& field, TorchSurroundings& surroundings) {
  field("inventories", surroundings.inventories);
  field("packages", surroundings.packages);
}

static void describe(Fields& field, TrialResult& trial) {
  field("problem", trial.problem);
  field("output", trial.output);
  field.added_later();
  field("failed_to_load", trial.failed_to_load);
  field("foreign_files", trial.foreign_files);
}

static void describe(Fields& field, SystemDetails& system) {
  field("host_name", system.host_name);
  field("node", system.node);
  field("os", system.os);
  field("kernel", system.kernel);
  field("libc", system.libc);
  field("cpu", system.cpu);
  field("hypervisor", system.hypervisor);
  field("open_file_limit", system.open_file_limit);
}

static void describe(Fields& field, Resources& resources) {
  field("cores", resources.cores);
  field("memory_limit_mib", resources.memory_limit_mib);
}

static Inventories unknown_inventories() {
  Inventories inventories;
  for (const Vendor& vendor : vendors()) {
    const string message = format("the saved file does not say which {} devices there are", {vendor.backend.name});
    inventories.push_back({vendor.backend.name, Depth::files, {}, {{ProbeFailure::Cause::tool_failed, message}}});
  }
  return inventories;
}

void describe(Fields& field, Snapshot& snapshot) {
  field("platform", snapshot.platform);
  field("cut_short", snapshot.cut_short);
  field("left_unknown", snapshot.left_unknown);
  field("interpreter", snapshot.interpreter);
  field("python", snapshot.python);
  field("torch", snapshot.torch);
  field("torch_outside_isolation", snapshot.torch_outside_isolation);
  field("installers", snapshot.installers);
  field("isolation", snapshot.isolation);
  field("install_problem", snapshot.install_problem);
  field("vendors", snapshot.vendors);
  if (!field("inventories", snapshot.inventories)) snapshot.inventories = unknown_inventories();
  field("cache_folder", snapshot.cache_folder);
  field("watched_paths", snapshot.watched_paths);
  field("launcher", snapshot.launcher);
  field("set_aside", snapshot.set_aside);
  field("unused_torch", snapshot.unused_torch);
  field("trial", snapshot.trial);
  field("health", snapshot.health);
  field("resources", snapshot.resources);
  field("projects_compilers", snapshot.projects_compilers);
  field("projects_torches", snapshot.projects_torches);
  field("system", snapshot.system);
  field("packages", snapshot.packages);
  field("unanswered", snapshot.unanswered);
  field("store", snapshot.store);
  field("visual_studio", snapshot.visual_studio);
  field("surroundings", snapshot.surroundings);
  field("jax_headers", snapshot.jax_headers);
  field.added_later();
  field("frameworks", snapshot.frameworks);
}

}  // namespace accel
