// Whether each library that a wheel needs will be on its user's machine, and be found there.
#include <algorithm>

#include "binaries/loader.h"
#include "probe/full/packages.h"
#include "verify/ship_audit.h"

namespace accel {
namespace {

// From site-packages. Nothing for an entry that does not start at the library's own folder.
optional<Path> folder_reached(const Path& library, const string& entry) {
  string rest = replace_all(entry, "${ORIGIN}", "$ORIGIN");
  if (!remove_prefix(rest, "$ORIGIN")) return {};
  Strings parts = split(library, "/");
  parts.pop_back();
  for (const string& part : split(rest, "/")) {
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (part != ".") {
      parts.push_back(part);
    }
  }
  return join(parts, "/");
}

string entry_leading_to(const Path& folder, const Path& library) {
  string entry = "$ORIGIN/";
  for (size_t depth = split(library, "/").size(); depth > 1; --depth) entry += "../";
  return trim(entry + folder, "/");
}

class LibraryAudit {
 public:
  LibraryAudit(const ShippedWheel& wheel, ShipAudit& audit) : wheel_(wheel), audit_(audit) {
    for (const ShippedLibrary& library : wheel.libraries) {
      append(needed_, library.native.needed);
      for (const string& entry : library.run_path) {
        if (const optional<Path> folder = folder_reached(library.native.path, entry)) all_folders_.push_back(*folder);
      }
    }
    follows_torch_ = wheel.requires_package("torch") || std::any_of(needed_.begin(), needed_.end(), is_torch_library);
  }

  void run() {
    for (const ShippedLibrary& library : wheel_.libraries) {
      check_own_name(library.native.path);
      check_paths(library);
      for (const string& name : library.native.needed) check_needed(library, name);
    }
  }

 private:
  // One cause often shows in every library.
  void report(Code code, const string& subject, const string& message, const Fix& fix) {
    const string key = format("{} {}", {code_name(code), subject});
    if (!has(told_, key)) audit_.findings.error(code, message, fix);
    told_.push_back(key);
  }

  void check_own_name(const Path& file) {
    const string name = base_name(file);
    bool is_driver = false;
    for (const Vendor& vendor : vendors()) {
      for (const string& driver : vendor.loading.driver_libraries)
        is_driver = is_driver || library_stem(driver) == library_stem(name);
    }
    if (!starts_with(name, "lib") || (!is_driver && !is_torch_library(name) && vendor_of_library(name) == nullptr))
      return;
    report(Code::runtime_bundled, name,
           format("{} holds {}, which {}",
                  {audit_.name, file,
                   is_driver ? "must be the user's driver's own" : "would be loaded beside the user's own"}),
           release_fix(format("Give auditwheel --exclude 'lib{}.so*'", {library_stem(name)})));
  }

  void check_paths(const ShippedLibrary& library) {
    Paths paths = library.run_path;
    for (const string& name : library.native.needed) {
      if (contains(name, "/")) paths.push_back(name);
    }
    for (const Path& path : paths) {
      if (folder_reached(library.native.path, path)) continue;
      report(Code::machine_path, path,
             format("{} in {} looks for libraries in {}, a path of the machine that built it",
                    {library.native.path, audit_.name, path}),
             release_fix("Keep only the entries that start with $ORIGIN, with patchelf --set-rpath"));
    }
  }

  // A library that another one needs may inherit that one's run path.
  [[nodiscard]] bool reaches(const ShippedLibrary& library, const Path& folder) const {
    for (const string& entry : library.run_path) {
      if (folder_reached(library.native.path, entry) == folder) return true;
    }
    return has(needed_, base_name(library.native.path)) && has(all_folders_, folder);
  }

  void check_reached(const ShippedLibrary& library, const string& name, const Path& folder, bool is_loaded_first) {
    const string entry = entry_leading_to(folder, library.native.path);
    // auditwheel drops the entries that lead out of the wheel.
    add_once(audit_.repairs.run_paths[library.native.path], entry);
    if (is_loaded_first || has(wheel_.named_in_python, name) || reaches(library, folder)) return;
    report(Code::library_unreachable, name,
           format("{} in {} needs {}, but its run path does not lead to {}",
                  {library.native.path, audit_.name, name, value_or(folder, "site-packages")}),
           release_fix(format("Add {} to it, as accel_wheel_runpath does for what ACCEL_NEED names", {entry})));
  }

  void check_vendors(const ShippedLibrary& library, const string& name, const Vendor& vendor) {
    const optional<Version>& release = audit_.claims.release;
    optional<PublishedLibrary> published = published_library(name, release ? optional(release->major) : std::nullopt);
    const RuntimeWheel runtime =
        release ? vendor.fixes.runtime_wheel(Version(release->major, release->minor.value_or(0))) : RuntimeWheel();
    if (follows_torch_ && (!published || published->is_loaded_by_torch)) return;
    RuntimeWheel source = published ? RuntimeWheel{published->wheel, published->wheel_folder} : RuntimeWheel();
    if (library_stem(name) == vendor.runtime_library && !runtime.requirement.empty()) source = runtime;
    if (source.requirement.empty()) {
      audit_.findings.note(Code::library_missing,
                           format("{} needs the user's own {}, for {}", {audit_.name, vendor.title, name}));
      return;
    }
    const bool has_finder =
        vendor.loading.library_finder && wheel_.requires_package(package_key(*vendor.loading.library_finder));
    check_reached(library, name, source.folder, has_finder);
    if (wheel_.requires_package(required_package(source.requirement)) || has_finder) return;
    add_once(audit_.repairs.requirements, source.requirement);
    report(Code::library_missing, name,
           format("{} needs {}, and does not require {}", {audit_.name, name, source.requirement}),
           release_fix("Require that, as pin = \"runtime\" does for what ACCEL_NEED names"));
  }

  void check_needed(const ShippedLibrary& library, const string& name) {
    if (is_systems_library(name) || contains(name, "/")) return;
    if (is_driver_library(name)) return add_once(audit_.repairs.drivers, name);
    for (const ShippedLibrary& other : wheel_.libraries) {
      const Path& file = other.native.path;
      if (base_name(file) == name) return check_reached(library, name, contains(file, "/") ? parent(file) : "", false);
    }
    const Vendor* vendor = vendor_of_library(name);
    if (vendor != nullptr || is_torch_library(name)) add_once(audit_.repairs.unbundled, name);
    if (vendor != nullptr) return check_vendors(library, name, *vendor);
    if (is_torch_library(name)) return;
    for (const Path& folder : all_folders_) {
      const string package = package_key(before(folder, "/"));
      if (package == "torch" || !wheel_.requires_package(package) || !reaches(library, folder)) continue;
      add_once(audit_.repairs.unbundled, name);
      audit_.findings.note(Code::answer_unknown,
                           format("{} takes {} from {}, if that has it", {audit_.name, name, package}));
      return;
    }
    report(Code::library_missing, name,
           format("{} in {} needs {}, which is not in it and not on every system",
                  {library.native.path, audit_.name, name}),
           release_fix("Bundle it, with auditwheel repair"));
  }

  const ShippedWheel& wheel_;
  ShipAudit& audit_;
  Strings needed_;
  Paths all_folders_;
  bool follows_torch_ = false;
  Strings told_;
};

}  // namespace

void audit_libraries(const ShippedWheel& wheel, ShipAudit& audit) { LibraryAudit(wheel, audit).run(); }

}  // namespace accel
