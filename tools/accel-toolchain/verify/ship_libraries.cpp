// Whether each library that a wheel needs will be on its user's machine, and be found there.
#include <algorithm>

#include "base/quoting.h"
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
    for (Fault& fault : faults_) {
      fault.subjects.erase(fault.subjects.begin());
      if (!fault.subjects.empty()) fault.message += ". So it is with " + excerpt(join(fault.subjects));
      audit_.findings.error(fault.code, fault.message, release_fix(fault.by_hand));
    }
  }

 private:
  struct Fault {
    Code code;
    string message;  // about its first subject
    string by_hand;
    Strings subjects;
  };

  // One cause often shows in dozens of libraries, so those with one cure are told together.
  void report(Code code, const string& subject, const string& message, const string& by_hand) {
    for (Fault& fault : faults_) {
      if (fault.by_hand == by_hand) return add_once(fault.subjects, subject);
    }
    faults_.push_back({code, message, by_hand, {subject}});
  }

  // A process can hold two copies of a math library, but not of these.
  void check_own_name(const Path& file) {
    const string name = base_name(file);
    bool must_be_users = is_torch_library(name);
    for (const Vendor& vendor : vendors()) {
      Strings stems = {vendor.runtime_library};
      for (const string& driver : vendor.loading.driver_libraries) stems.push_back(library_stem(driver));
      must_be_users = must_be_users || (starts_with(name, "lib") && has(stems, library_stem(name)));
    }
    if (!must_be_users) return;
    report(Code::runtime_bundled, name,
           format("{} holds {}, which would be loaded beside the user's own", {audit_.name, file}),
           "Leave it out, with auditwheel's --exclude");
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
             "Keep only the entries that start with $ORIGIN, with patchelf --set-rpath");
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
           format("{} in {} needs {}, but its run path lacks {}", {library.native.path, audit_.name, name, entry}),
           "Add that entry, as accel_wheel_runpath does for what ACCEL_NEED names");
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
           "Require that, as pin = \"runtime\" does for what ACCEL_NEED names");
  }

  // Before that, its copy had another name.
  [[nodiscard]] bool torch_has_openmp() const {
    const optional<Version> pinned = wheel_.torch_minors.empty() ? std::nullopt : parse_version(wheel_.torch_minors[0]);
    const optional<Version> oldest = audit_.claims.torch ? audit_.claims.torch : pinned;
    return follows_torch_ && oldest && !oldest->is_before(Version(2, 7));
  }

  void check_needed(const ShippedLibrary& library, const string& name) {
    if (is_systems_library(name) || contains(name, "/")) return;
    if (is_driver_library(name)) return add_once(audit_.repairs.drivers, name);
    for (const ShippedLibrary& other : wheel_.libraries) {
      const Path& file = other.native.path;
      if (base_name(file) == name) return check_reached(library, name, contains(file, "/") ? parent(file) : "", false);
    }
    const Vendor* vendor = vendor_of_library(name);
    const bool is_torchs = is_torch_library(name) || (name == "libgomp.so.1" && torch_has_openmp());
    if (vendor != nullptr || is_torchs) add_once(audit_.repairs.unbundled, name);
    if (vendor != nullptr) return check_vendors(library, name, *vendor);
    if (is_torchs) return;
    for (const Path& folder : all_folders_) {
      const string package = package_key(before(folder, "/"));
      if (package == "torch" || !wheel_.requires_package(package) || !reaches(library, folder)) continue;
      add_once(audit_.repairs.unbundled, name);
      check_reached(library, name, folder, false);
      audit_.findings.note(Code::answer_unknown,
                           format("{} takes {} from {}, if that has it", {audit_.name, name, package}));
      return;
    }
    report(Code::library_missing, name,
           format("{} in {} needs {}, which is not in it and not on every system",
                  {library.native.path, audit_.name, name}),
           "Bundle it, with auditwheel repair");
  }

  const ShippedWheel& wheel_;
  ShipAudit& audit_;
  Strings needed_;
  Paths all_folders_;
  bool follows_torch_ = false;
  std::vector<Fault> faults_;
};

}  // namespace

void audit_libraries(const ShippedWheel& wheel, ShipAudit& audit) { LibraryAudit(wheel, audit).run(); }

}  // namespace accel
