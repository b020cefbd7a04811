// Finding a toolkit's libraries.
#include "probe/toolkit_probe.h"

#include "probe/store_probe.h"
#include "vendors/needs.h"

namespace accel {
namespace {

Strings library_file_patterns(const Platform& platform, string_view name) {
  return {platform.shared_library(name), platform.shared_library(name) + ".*", platform.static_library(name)};
}

// A distribution's packages, which every compiler finds.
void add_system_folders(Probe& probe, const string& name, Paths& headers, Paths& files) {
  const Path usr = probe.system.system_path("/usr");
  const string multiarch = multiarch_folder(probe.platform);
  append(headers, probe.find_paths(usr, {"include", "include/" + multiarch, format("include/{}*", {name})}));
  append(files, probe.find_paths(usr, {"lib", "lib64", "lib/" + multiarch, format("lib/{}/{}/*", {multiarch, name})}));
}

optional<Library> search_for_library(Probe& probe, const Vendor& vendor, const string& name, const Paths& headers,
                                     const Paths& files) {
  const KnownLibrary* known = vendor.library(name);
  string_view file_name = name;
  if (known != nullptr) {
    const optional<Path> header = probe.find_path_in(headers, {string(known->header)});
    if (!header) return {};
    if (known->file.empty()) return Library{name, *header};
    file_name = known->file;
  }
  const optional<Path> file = probe.find_path_in(files, library_file_patterns(probe.platform, file_name));
  if (!file) return {};
  return Library{name, probe.real_folder_path(*file)};
}

Paths named_prefixes(Probe& probe, const Request& request, const string& name) {
  Paths prefixes;

  for (const char* ending : library_prefix_endings) {
    add_once(prefixes, get(request.cmake, upper(name) + ending));
    add_once(prefixes, unquote(probe.variable(upper(name) + ending).value_or("")));
  }
  for (Path& prefix : prefixes) prefix = probe.system.absolute_path(prefix);
  return prefixes;
}

// Where package managers put a library that has a prefix of its own.
Paths prefixes_elsewhere(Probe& probe, const Vendor& vendor, const Request& request, const Snapshot& snapshot,
                         const string& name) {
  Paths prefixes = listed_prefixes(probe.platform, request, {"CMAKE_PREFIX_PATH"});

  if (!demand_on(vendor, snapshot).is_known()) return prefixes;
  const Path site = snapshot.torch.is_known() ? parent(snapshot.torch->folder) : demand_in(snapshot)->folder;
  for (const string& pattern : vendor.places.library_wheels) {
    append(prefixes, probe.find_paths(site, {format(pattern, {trim(name, digits) + "*"})}));
  }
  return prefixes;
}

optional<Library> library_in_prefix(Probe& probe, const KnownLibrary& known, const Path& prefix) {
  optional<Path> file = known.header.empty() ? prefix : probe.find_path(prefix, {format("include/{}", {known.header})});
  if (file && !known.file.empty()) {
    file = probe.find_path_in({prefix + "/lib", prefix + "/lib64", prefix + "/lib/stubs", prefix + "/lib/x64"},
                              library_file_patterns(probe.platform, known.file));
  }
  if (!file) return {};
  return Library{string(known.name), *file, prefix};
}

using Libraries = std::vector<Library>;

void add_from_prefixes(Probe& probe, const Vendor& vendor, const KnownLibrary& known, const Paths& prefixes,
                       Libraries& found) {
  for (const Path& given : prefixes) {
    const Path prefix = probe.system.absolute_path(given);
    // One that has the runtime's header is another toolkit, which may be of any release.
    if (probe.exists(format("{}/include/{}", {prefix, vendor.runtime_header}))) continue;
    if (optional<Library> library = library_in_prefix(probe, known, prefix)) found.push_back(*library);
  }
}

// A library's headers start with its name, or with that of the library which it extends.
bool is_header_of(const string& entry, string_view library) {
  constexpr size_t shortest_name = 5;
  const string word = leading(entry, "abcdefghijklmnopqrstuvwxyz");
  return starts_with(lower(entry), library) || (word.size() >= shortest_name && starts_with(library, word));
}

Paths headers_of(Probe& probe, const KnownLibrary& known, const Path& prefix) {
  const string first_part = before(known.header, "/");
  Paths headers;
  for (const string& entry : probe.list_folder(prefix + "/include")) {
    if (!is_header_of(entry, known.name) && entry != first_part) continue;
    const Path header = format("{}/include/{}", {prefix, entry});
    if (probe.exists(header)) headers.push_back(header);
  }
  sort_naturally(headers);
  return headers;
}

// For prefixes that may hold a runtime too.
void add_from_shared_prefixes(Probe& probe, const KnownLibrary& known, const Paths& prefixes, Libraries& found) {
  for (const Path& prefix : prefixes) {
    optional<Library> library = library_in_prefix(probe, known, prefix);
    if (!library) continue;
    library->shares_prefix = true;
    if (!known.header.empty()) library->own_headers = headers_of(probe, known, prefix);
    found.push_back(*library);
  }
}

// Beside the toolkit in conda, in a wheel of its own, in one of the toolkit's other prefixes, or in the system's.
void add_from_near_toolkit(Probe& probe, const Vendor& vendor, const KnownLibrary& known, const Toolkit& toolkit,
                           Libraries& found) {
  const string name(known.name);
  if (toolkit.packager != Packager::distribution) add_from_shared_prefixes(probe, known, {toolkit.root}, found);
  Paths prefixes = {format("{}/{}", {parent(toolkit.root), name})};
  append(prefixes, toolkit.other_prefixes);
  add_from_prefixes(probe, vendor, known, prefixes, found);
  Paths headers = toolkit.include_dirs;
  Paths files = toolkit.library_dirs;
  add_system_folders(probe, name, headers, files);
  if (optional<Library> library = search_for_library(probe, vendor, name, headers, files)) found.push_back(*library);
}

// torch's environment may keep all its libraries in one prefix.
Paths prefixes_of_torch(Probe& probe, const Vendor& vendor, const Probed<Torch>& torch) {
  if (vendor_of(torch) != &vendor) return {};
  Paths prefixes = probe.find_paths(parent(torch->folder), vendor.places.wheel_roots);
  if (torch->conda_prefix) append(prefixes, probe.find_paths(*torch->conda_prefix, {"targets/*", "Library", ""}));
  return prefixes;
}

// conda installs torch with the libraries, and keeps their headers in other packages.
optional<Path> file_in_prefixes(Probe& probe, const KnownLibrary& known, const Paths& prefixes) {
  for (const Path& prefix : known.shipped_apart ? Paths() : prefixes) {
    const optional<Path> file =
        probe.find_path(prefix, {format("lib/{}.*", {probe.platform.shared_library(known.file)})});
    if (file) return probe.real_path(*file);
  }
  return {};
}

// The user names the file, or the folder that holds it.
optional<Library> named_library(Probe& probe, const Vendor& vendor, const string& name, const Setting& setting) {
  optional<Path> file = probe.system.absolute_path(setting.value);
  if (probe.is_folder(*file)) {
    const KnownLibrary* known = vendor.library(name);
    const string_view stem = known != nullptr ? known->file : name;
    file = probe.find_path(*file, {probe.platform.shared_library(stem) + "*", probe.platform.static_library(stem)});
  }
  if (!file || !probe.exists(*file)) return {};
  return Library{name, *file};
}

// Notes in the toolkit those that it passes over.
optional<Library> find_library(Probe& probe, const Vendor& vendor, const Request& request, const Snapshot& snapshot,
                               Toolkit& toolkit, const Paths& torchs_prefixes, const string& name) {
  if (const optional<Setting> file = named_library_file(request, name)) {
    return named_library(probe, vendor, name, *file);
  }
  optional<Library> own;
  if (vendor.toolkit_probe.find_library != nullptr) own = vendor.toolkit_probe.find_library(probe, toolkit, name);
  if (!own) own = search_for_library(probe, vendor, name, toolkit.include_dirs, toolkit.library_dirs);
  const KnownLibrary* known = vendor.library(name);
  if (known == nullptr || (own && !known->shipped_apart)) return own;

  Libraries found;
  if (own) found.push_back(*own);
  if (known->shipped_apart) add_from_near_toolkit(probe, vendor, *known, toolkit, found);
  const Paths named = named_prefixes(probe, request, name);
  add_from_prefixes(probe, vendor, *known, named, found);
  if (found.empty()) add_from_shared_prefixes(probe, *known, named, found);
  add_from_prefixes(probe, vendor, *known, prefixes_elsewhere(probe, vendor, request, snapshot, name), found);
  add_from_shared_prefixes(probe, *known, torchs_prefixes, found);
  const string entry = library_entry(vendor.backend, toolkit.version, name);
  if (has(snapshot.store.entries, entry)) {
    add_from_shared_prefixes(probe, *known, prefixes_in_entry(probe, vendor, snapshot.store.folder_of(entry), name),
                             found);
  }
  const optional<Path> file = found.empty() ? file_in_prefixes(probe, *known, torchs_prefixes) : std::nullopt;
  if (file && has(snapshot.store.entries, entry + headers_ending)) {
    const Path prefix = prefixes_in_entry(probe, vendor, snapshot.store.folder_of(entry + headers_ending), name)[0];
    found.push_back({name, *file, prefix, false, true, headers_of(probe, *known, prefix)});
  }
  for (const Library& library : found) {
    optional<string> problem = wrong_processor(probe, request, library.file);
    if (!problem) problem = wrong_major(probe, vendor, toolkit, library);
    if (!problem) return library;
    toolkit.unfit_libraries.push_back({name, library.file, *problem});
  }
  return {};
}

}  // namespace

optional<Library> library_in_entry(Probe& probe, const Vendor& vendor, const KnownLibrary& known, const Path& entry) {
  Libraries found;
  add_from_shared_prefixes(probe, known, prefixes_in_entry(probe, vendor, entry, string(known.name)), found);
  if (found.empty()) return {};
  return found[0];
}

Strings libraries_beside_torch(Probe& probe, const Vendor& vendor, const Probed<Torch>& torch) {
  Strings names;
  for (const KnownLibrary& known : vendor.libraries) {
    if (file_in_prefixes(probe, known, prefixes_of_torch(probe, vendor, torch))) names.emplace_back(known.name);
  }
  return names;
}

void add_libraries(Probe& probe, const Vendor& vendor, const Request& request, const Snapshot& snapshot,
                   Toolkit& toolkit) {
  const Strings required = required_libraries(vendor, request, snapshot, toolkit.uses_clang());
  Strings names = libraries_to_look_for(vendor, request, snapshot);
  for (const string& name : required) add_once(names, name);
  const Paths torchs_prefixes = prefixes_of_torch(probe, vendor, snapshot.torch);
  for (const string& name : names) {
    Probe own = has(required, name) ? probe : probe.skipping_closed();
    // Nobody has asked for the successor of one that is only looked for.
    const string meant = has(required, name) ? library_meant(vendor, snapshot, name, toolkit.version) : name;
    optional<Library> library = find_library(own, vendor, request, snapshot, toolkit, torchs_prefixes, meant);
    if (library) library->name = name;
    if (library) toolkit.libraries.push_back(*library);
  }
}

}  // namespace accel
