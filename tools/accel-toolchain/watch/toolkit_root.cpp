#include "watch/toolkit_root.h"

#include "extras/extras.h"

namespace accel {
namespace {

// Wheels have only the versioned name, which no linker looks for. The first file of a name stays.
void add_file_links(const string& place, const Path& file, StringMap& links) {
  const string name = base_name(file);
  links.emplace(place + name, file);
  if (contains(name, ".so.")) links.emplace(place + before(name, ".so.") + ".so", file);
}

void add_program_links(Probe& probe, const Vendor& vendor, const Toolkit& toolkit, StringMap& links) {
  const Strings patterns = toolkit.shares_root() ? step_rules(vendor).programs : Strings{"*"};
  for (const Path& program : probe.find_paths(parent(toolkit.driver().path), patterns)) {
    if (base_name(program) == vendor.compiler) continue;
    for (const char* folder : {"bin/", "libexec/"}) links.emplace(folder + base_name(program), program);
  }
  for (const Path& entry : probe.find_paths(toolkit.root, {toolkit.shares_root() ? "nvvm" : "*"})) {
    if (!has(split("bin include lib lib64 libexec targets"), base_name(entry))) links.emplace(base_name(entry), entry);
  }
}

// The compiler of an installer's or of conda's toolkit takes its folders from there, and so does Meson.
void add_target_links(const Plan& plan, StringMap& links) {
  const Path own = parent(plan.build->toolkit.include_dirs[0]);
  const string usual = replace_all(plan.platform.processor, "aarch64", "sbsa") + "-linux";
  const string target = "targets/" + (base_name(parent(own)) == "targets" ? base_name(own) : usual);
  for (const char* name : {"bin", "include", "lib", "nvvm"}) {
    links[format("{}/{}", {target, name})] = format("../../{}", {name});
  }
}

// A distribution's folders hold the whole system, and its libraries are found without us.
void add_own_links(Probe& probe, const Vendor& vendor, const Toolkit& toolkit, StringMap& links) {
  const bool is_systems = toolkit.packager == Packager::distribution;
  for (const Path& header : toolkit.shadowed_headers) links.emplace("include/" + base_name(header), header);
  Paths folders = toolkit.include_dirs;
  folders.push_back(toolkit.shares_root() ? folders[0] : toolkit.root + "/include");
  for (const Path& folder : folders) {
    if (is_within(parent(folder), folders[0])) continue;
    for (const Path& header : probe.find_paths(folder, is_systems ? vendor.header_patterns : Strings{"*"})) {
      links.emplace("include/" + base_name(header), header);
    }
  }
  for (const Path& folder : is_systems ? Paths() : toolkit.library_dirs) {
    for (const Path& file : probe.find_paths(folder, {"stubs/*"})) add_file_links("lib64/stubs/", file, links);
    for (const Path& file : probe.find_paths(folder, {"*.so", "*"})) {
      if (base_name(file) != "stubs") add_file_links("lib64/", file, links);
    }
  }
}

}  // namespace

bool can_be_merged(const Request& request, const Plan& plan) {
  if (!plan.settings.build || step_rules(*vendor_for(plan.backend)).programs.empty()) return false;
  // torch's builds take no blank there.
  const Path& tree = plan.settings.tree_folder;
  const bool has_folder = plan.platform.has_links && parent(tree) != "/" && split(tree).size() == 1;
  return has_folder && !plan.build->toolkit.uses_clang() && !request.foreign_processor(plan.platform);
}

bool needs_merged_root(const Request& request, const Plan& plan) {
  if (!can_be_merged(request, plan)) return false;
  const Toolkit& toolkit = plan.build->toolkit;
  const Library* runtime = toolkit.library(vendor_for(plan.backend)->runtime_library);
  const bool lacks_link = runtime != nullptr && contains(base_name(runtime->file), ".so.");
  return lacks_link || toolkit.packager == Packager::conda || !toolkit.links.empty() || !toolkit.other_prefixes.empty();
}

Path folder_for_root(const Plan& plan, string_view purpose) {
  Strings parts = {string(purpose), plan.torch->folder, plan.settings.choice_id};
  for (const auto& entry : plan.settings.library_files) parts.push_back(entry.second);
  return format("{}/root-{}", {plan.settings.tree_folder, short_hash(join(parts))});
}

void move_settings_to(const Request& request, const Path& root, Plan& plan) {
  BuildSettings& settings = plan.settings;
  const Vendor& vendor = *vendor_for(plan.backend);
  const Path old_root = get(settings.environment, vendor.places.hints[0]);
  const Path old_compiler = get(settings.environment, vendor.places.environment_pins[0]);
  for (StringMap* variables : {&settings.environment, &settings.cmake_variables}) {
    for (auto& [name, value] : *variables) {
      if (value == old_root && name != "CMAKE_PREFIX_PATH") value = root;
      if (value == old_compiler) value = format("{}/bin/{}", {root, vendor.compiler});
    }
  }
  Strings& prefixes = settings.cmake_lists["CMAKE_PREFIX_PATH"].prepend;
  prefixes.insert(prefixes.begin(), root);
  edit_path_variable(request, plan.platform, {"CMAKE_PREFIX_PATH", {root}}, settings);
  edit_path_variable(request, plan.platform, {"PATH", {root + "/bin"}}, settings);
}

void write_merged_root(System& system, const Plan& plan, const Path& root) {
  Probe probe = Probe(system).skipping_closed();
  const Vendor& vendor = *vendor_for(plan.backend);
  const Toolkit& toolkit = plan.settings.build->toolkit;
  StringMap links = {{"lib", "lib64"}, {"libexec/" + vendor.compiler, toolkit.driver().path}};
  add_program_links(probe, vendor, toolkit, links);
  add_target_links(plan, links);
  add_own_links(probe, vendor, toolkit, links);
  for (Library library : toolkit.libraries) {
    library.file = get(plan.settings.library_files, library.name);
    links.merge(links_to_library(probe, vendor, library));
  }
  write_links(system, root, links);
}

void use_merged_root(System& system, const Request& request, Plan& plan, bool is_live) {
  if (!needs_merged_root(request, plan)) return;
  const Path root = folder_for_root(plan, "exports");
  const string& compiler = vendor_for(plan.backend)->compiler;
  move_settings_to(request, root, plan);
  if (!is_live) return;
  system.make_private_folder(parent(plan.settings.tree_folder));
  write_merged_root(system, plan, root);
  system.write_link(format("{}/bin/{}", {root, compiler}), plan.settings.build->toolkit.driver().path);
}

StringMap links_to_library(Probe probe, const Vendor& vendor, const Library& library) {
  StringMap links;
  const KnownLibrary* known = vendor.library(library.name);
  const Path headers = library.prefix.value_or("") + "/include";
  for (const string& entry : library.prefix ? probe.list_folder(headers) : Strings()) {
    const Path header = format("{}/{}", {headers, entry});
    const bool is_own =
        !library.shares_prefix || has(library.own_headers, header) || library_of_header(vendor, entry) == known;
    if (is_own) links["include/" + entry] = header;
  }

  const Path folder = parent(library.file);
  const string place = base_name(folder) == "stubs" ? "lib64/stubs/" : "lib64/";
  if (starts_with(base_name(library.file), "lib")) add_file_links(place, library.file, links);
  for (const string& name : known != nullptr ? probe.list_folder(folder) : Strings()) {
    const bool is_library = starts_with(name, "lib") && (contains(name, ".so") || ends_with(name, ".a"));
    if (is_library && !known->header.empty() && is_file_of(*known, before(name.substr(3), "."))) {
      add_file_links(place, format("{}/{}", {folder, name}), links);
    }
  }
  return links;
}

void write_links(System& system, const Path& folder, const StringMap& links) {
  for (const auto& [name, target] : links) system.write_link(format("{}/{}", {folder, name}), target);
}

}  // namespace accel
