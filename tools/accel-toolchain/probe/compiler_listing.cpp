// Where one vendor's compilers are, without running any. The vendor says where to look; the order is the same for all.
#include "probe/search.h"

#include "base/limits.h"
#include "base/line_formats.h"
#include "probe/store_probe.h"
#include "probe/toolkit_probe.h"

namespace accel {
namespace {

optional<Path> compiler_in_folder(Probe& probe, const Vendor& vendor, const Path& folder) {
  return probe.find_path(folder, vendor.compiler_files(probe.platform));
}

optional<Path> compiler_in_root(Probe& probe, const Vendor& vendor, const Path& root) {
  if (root.empty()) return {};
  return probe.find_path(probe.system.absolute_path(root),
                         vendor.compiler_files(probe.platform, vendor.places.compiler_folders));
}

// CMake lets it carry arguments.
Path pinned_program(Probe& probe, const string& value) {
  return probe.named_program(probe.exists(value) ? value : before(before(unquote(value), ";"), " -"));
}

bool names_clang(Probe& probe, const Vendor& vendor, const Setting& pin) {
  if (!vendor.places.takes_clang || probe.is_folder(pin.value)) return false;
  return starts_with(probe.platform.program_name(pinned_program(probe, pin.value)), "clang");
}

// The first setting that names a compiler decides, as it does in CMake.
optional<Setting> clang_setting(Probe& probe, const Vendor& vendor, const Request& request) {
  if (!vendor.places.takes_clang) return {};
  if (request.toolkit && names_clang(probe, vendor, *request.toolkit)) return request.toolkit;
  optional<Setting> named = request.from_cmake({vendor.places.cmake_pins[0]});
  if (!named) named = request.from_environment(vendor.places.environment_pins);
  if (!named || !names_clang(probe, vendor, *named)) return {};
  return named;
}

// A pin names a root, the folder of the compiler, or a program.
optional<Path> pinned_compiler(Probe& probe, const Vendor& vendor, const string& value) {
  if (probe.is_folder(value)) {
    const optional<Path> compiler = compiler_in_root(probe, vendor, value);
    return compiler ? compiler : compiler_in_folder(probe, vendor, probe.system.absolute_path(value));
  }
  const Path program = pinned_program(probe, value);
  if (!probe.exists(program)) return {};
  if (contains(probe.platform.program_name(program), vendor.compiler)) return program;
  return vendor.toolkit_probe.compiler_beside(probe, program);
}

// The root that people mean by "~/sw/bin" or by a compiler's own path.
Path repaired_root(const Probe& probe, const Vendor& vendor, const string& typed) {
  Path root = probe.platform.to_path(unquote(typed));
  if (starts_with(root, "~/")) root.replace(0, 1, probe.system.home_folder());
  root = probe.system.absolute_path(root);
  if (probe.platform.program_name(root) == vendor.compiler) root = parent(root);
  if (probe.platform.key(base_name(root)) == probe.platform.key("bin")) root = parent(root);
  return root;
}

// The compilers to inspect, in order of place, each name once.
class Listing : public ListedCompilers {
 public:
  Listing(Probe& probe, const Vendor& vendor) : probe_(probe), open_(probe.skipping_closed()), vendor_(vendor) {}

  optional<size_t> add(const optional<Path>& compiler, Source source, const optional<string>& setting = {}) {
    if (!compiler || is_over_limit()) return {};
    const Path name = probe_.real_folder_path(*compiler);
    for (size_t at = 0; at < compilers.size(); ++at) {
      if (compilers[at] == name) return at;
    }
    compilers.push_back(name);
    installations.push_back({source, setting, parent(name, 2), {}, {}, {}});
    return compilers.size() - 1;
  }

  // A place that cannot be looked into is listed too, as unknown.
  optional<size_t> add_found(const Path& place, Source source, const optional<string>& setting,
                             const std::function<optional<Path>()>& find) {
    optional<size_t> position;
    const optional<string> reason = unanswered_in([&] { position = add(find(), source, setting); });
    return reason ? add_unknown(place, source, setting, *reason) : position;
  }

  optional<size_t> add_root(const Path& root, Source source, const optional<string>& setting = {}) {
    return add_found(root, source, setting, [&] { return compiler_in_root(probe_, vendor_, root); });
  }

  void add_roots(const Paths& roots, Source source) {
    for (const Path& root : roots) add_root(root, source);
  }

  void add_system_roots(const Strings& patterns, Source source) {
    for (const string& pattern : patterns) {
      const optional<string> reason = unanswered_in([&] { add_roots(probe_.find_system_paths({pattern}), source); });
      if (reason) add_unknown(probe_.system.system_path("/" + pattern), source, {}, *reason);
    }
  }

  // These two are for folders that are not meant as toolkits, and may be other users'.
  void add_possible_roots(const Paths& roots, Source source) {
    for (const Path& root : roots) add_found(root, source, {}, [&] { return compiler_in_root(open_, vendor_, root); });
  }

  void add_programs_folder(const Path& folder, Source source) {
    add_found(folder, source, {}, [&] { return compiler_in_folder(open_, vendor_, folder); });
  }

  Hint add_pin(const Setting& pin) {
    return {pin, add(pinned_compiler(probe_, vendor_, pin.value), Source::pin, pin.name)};
  }

  // One for each entry of a list that leads to a compiler, and at least one.
  std::vector<Hint> add_hint(const Setting& setting) {
    if (const optional<size_t> whole = add_root(setting.value, Source::hint, setting.name)) return {{setting, whole}};
    std::vector<Hint> hints;
    for (const string& entry : split(unquote(setting.value), probe_.platform.list_separator + ";")) {
      const Path root = repaired_root(probe_, vendor_, entry);
      if (const optional<size_t> found = add_root(root, Source::hint, setting.name)) {
        hints.push_back({setting, found, root});
      }
    }
    if (hints.empty()) hints.push_back({setting});
    return hints;
  }

  optional<size_t> add_unknown(const Path& place, Source source, const optional<string>& setting,
                               const string& reason) {
    if (is_over_limit()) return {};
    compilers.emplace_back();
    installations.push_back({source, setting, place, {}, {}, Unknown{reason}});
    return compilers.size() - 1;
  }

  [[nodiscard]] bool is_over_limit() const { return compilers.size() > limits::candidates; }

 private:
  Probe& probe_;
  Probe open_;
  const Vendor& vendor_;
};

void list_pins_and_hints(Probe& probe, const Vendor& vendor, const Request& request, Listing& listing,
                         ToolkitSearch& search) {
  const auto add_pin = [&](const optional<Setting>& pin) {
    if (pin && !names_clang(probe, vendor, *pin)) search.pins.push_back(listing.add_pin(*pin));
  };
  add_pin(request.toolkit);
  for (const string& variable : vendor.places.cmake_pins) add_pin(request.from_cmake({variable}));
  if (clang_setting(probe, vendor, request)) {
    if (vendor.toolkit_probe.toolkit_for_clang == nullptr) need_full_edition();
    add_pin(vendor.toolkit_probe.toolkit_for_clang(request));
  } else if (search.pins.empty()) {
    add_pin(request.from_environment(vendor.places.environment_pins));
  }
  for (const string& variable : vendor.places.hints) {
    const optional<Setting> setting = request.from_environment({variable});
    if (!setting) continue;
    for (const Hint& hint : listing.add_hint(*setting)) search.hints.push_back(hint);
  }
}

void list_python_environment(Probe& probe, const Vendor& vendor, const Snapshot& snapshot, Listing& listing) {
  Paths sites;
  if (snapshot.torch.is_known()) sites.push_back(parent(snapshot.torch->folder));
  listing.add_roots({snapshot.torch->conda_prefix.value_or("")}, Source::conda_environment);
  if (snapshot.python.is_known()) {
    append(sites, snapshot.python->module_path);
    if (snapshot.python->is_conda) listing.add_roots({snapshot.python->prefix}, Source::conda_environment);
  } else if (snapshot.python.is_unknown() && snapshot.interpreter && !vendor.places.wheel_roots.empty()) {
    listing.add_unknown(parent(*snapshot.interpreter, 2), Source::pip_wheels, {}, snapshot.python.reason());
  }
  for (const Path& site : sites) {
    listing.add_roots(probe.skipping_closed().find_paths(site, vendor.places.wheel_roots), Source::pip_wheels);
  }
}

// Those of these entries that are this vendor's toolkits, and are in the store.
Paths stored_roots(Probe& probe, const Vendor& vendor, const Store& store, const Strings& entries) {
  Paths roots;
  for (const string& entry : entries) {
    const optional<EntryName> name = parse_entry_name(entry);
    const bool is_toolkit = name && name->kind == EntryKind::toolkit && name->backend == vendor.backend;
    if (is_toolkit && has(store.entries, entry)) {
      roots.push_back(roots_in_entry(probe, vendor, store.folder_of(entry))[0]);
    }
  }
  return roots;
}

void list_machine(Probe& probe, const Vendor& vendor, const Request& request, const Store& store, Listing& listing) {
  const Places& places = vendor.places;
  Probe open = probe.skipping_closed();
  for (const Path& folder : probe.system.path_folders()) listing.add_programs_folder(folder, Source::path);
  for (const Path& folder : request.search_path) {
    if (!probe.is_folder(folder) || !listing.add_root(folder, Source::search_path)) {
      listing.add_programs_folder(folder, Source::search_path);
    }
    listing.add_possible_roots(probe.find_paths(folder, {"*"}), Source::search_path);
  }
  listing.add_system_roots(places.default_roots, Source::default_link);
  listing.add_system_roots(places.standard_roots, Source::standard_folder);
  if (!places.root_record.empty()) {
    const string record = open.read_system_file(places.root_record);
    listing.add_roots({assigned_value(record, places.root_record_key)}, Source::installer_record);
  }

  for (const auto& [name, root] : probe.system.environment()) {
    if (places.root_variables && starts_with(name, *places.root_variables)) {
      listing.add_possible_roots({root}, Source::installer_record);
    }
  }
  const optional<Path> home = non_empty(probe.system.home_folder());
  if (home) listing.add_roots(open.find_paths(*home, places.home_roots), Source::standard_folder);
  Paths environments = {get(request.environment, "CONDA_PREFIX")};
  for (const string& line : lines(home ? open.read_text(*home + "/.conda/environments.txt").value_or("") : "")) {
    // conda lists an entry of the store before it is whole.
    const Path prefix = probe.platform.to_path(trim(line));
    if (probe.platform.is_absolute(prefix) && !is_within(prefix, store.folder)) environments.push_back(prefix);
  }
  listing.add_possible_roots(environments, Source::other_conda_environment);
}

}  // namespace

optional<Setting> find_binding_pin(Probe& probe, const Vendor& vendor, const Request& request) {
  if (request.toolkit && pinned_compiler(probe, vendor, request.toolkit->value)) return request.toolkit;
  return request.from_cmake(vendor.places.cmake_pins);
}

optional<Compiler> find_clang(Probe& probe, const Vendor& vendor, const Request& request) {
  const optional<Setting> named = clang_setting(probe, vendor, request);
  if (!named) return {};
  Compiler compiler{pinned_program(probe, named->value)};
  compiler.named_by = named;
  return compiler;
}

ListedCompilers list_compilers(Probe& probe, const Vendor& vendor, const Request& request, const Snapshot& snapshot,
                               ToolkitSearch& search) {
  Listing listing(probe, vendor);
  list_pins_and_hints(probe, vendor, request, listing, search);
  const Store& store = snapshot.store;
  // Whoever has a release installed on the way means to build with it.
  const Paths named = stored_roots(probe, vendor, store, request.named_entries);
  if (search.pins.empty() && !named.empty()) search.pins.push_back(listing.add_pin({"ACCEL_INSTALL", named[0]}));
  // A build under exec uses the toolkit that exec named, unless it has a torch of its own.
  const optional<EarlierExports>& exports = request.exports;
  const bool is_bound =
      exports && exports->is_exec && (!snapshot.torch.is_known() || snapshot.torch->version.text == exports->torch);
  if (search.pins.empty() && is_bound && probe.platform.program_name(exports->compiler) == vendor.compiler) {
    search.pins.push_back(listing.add_pin({"the enclosing exec", exports->compiler}));
  }
  list_python_environment(probe, vendor, snapshot, listing);
  list_machine(probe, vendor, request, store, listing);
  listing.add_roots(stored_roots(probe, vendor, store, store.entries), Source::store);
  if (!listing.is_over_limit()) return {std::move(listing.compilers), std::move(listing.installations)};
  search = {};
  search.over_limit =
      format("more than the limit of {} candidates for {} were found, the last of them by {}",
             {std::to_string(limits::candidates), vendor.compiler, listing.installations.back().found_by()});
  return {};
}

}  // namespace accel
