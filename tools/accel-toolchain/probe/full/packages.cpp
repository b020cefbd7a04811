#include "probe/full/packages.h"

#include "base/full/requirement.h"
#include "base/line_formats.h"

namespace accel {
namespace {

// From NAME-VERSION.dist-info; old installers left dashes in the name.
string distribution_name(const string& entry) {
  Strings name;
  for (const string& part : split(entry.substr(0, entry.rfind('.')), "-")) {
    if (!name.empty() && !leading(part, digits).empty()) break;
    name.push_back(part);
  }
  return join(name, "_");
}

}  // namespace

string package_key(string_view name) {
  const string_view bare = name.substr(0, name.find_first_of("<>=!~["));
  return lower(join(split(bare, "-_. "), "_"));
}

string required_package(string_view requirement) {
  return package_key(leading(trim(requirement), string(name_characters) + ".-"));
}

optional<Version> required_floor(string_view requirement) { return parse_version(trim(after(requirement, ">="))); }

StringMap installed_packages(Probe& probe, const Paths& module_path) {
  StringMap packages;
  for (const Path& folder : module_path) {
    for (const string& entry : probe.list_folder(folder)) {
      if (!ends_with(entry, ".dist-info") && !ends_with(entry, ".egg-info")) continue;
      Path& known = packages[package_key(distribution_name(entry))];
      if (known.empty()) known = format("{}/{}", {folder, entry});
    }
  }
  return packages;
}

string metadata_text(Probe& probe, const Path& metadata_folder) {
  // An .egg-info may be the file itself.
  const string text = probe.is_folder(metadata_folder) ? probe.read_first(metadata_folder, {"METADATA", "PKG-INFO"})
                                                       : probe.read_head(metadata_folder);
  return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

optional<string> metadata_version(Probe& probe, const Path& metadata_folder) {
  return non_empty(word_after(metadata_text(probe, metadata_folder), "\nVersion:"));
}

StringMap marker_variables(const Python& python, const Platform& platform) {
  const string version = before(python.version, " ");
  const bool is_windows = platform.system == "windows";
  const bool is_pypy = contains(python.version, "PyPy");
  return {{"python_version", release_text(parse_version(version))},
          {"python_full_version", version},
          {"implementation_version", version},
          {"implementation_name", is_pypy ? "pypy" : "cpython"},
          {"platform_python_implementation", is_pypy ? "PyPy" : "CPython"},
          {"platform_release", ""},
          {"platform_version", ""},
          {"os_name", is_windows ? "nt" : "posix"},
          {"sys_platform", is_windows ? "win32" : platform.system},
          {"platform_system", upper(platform.system.substr(0, 1)) + platform.system.substr(1)},
          {"platform_machine",
           is_windows ? upper(replace_all(platform.processor, "x86_64", "amd64")) : platform.processor}};
}

Strings requirements_of(Probe& probe, const Path& metadata_folder, const Strings& extras, const StringMap& variables) {
  const Strings lines = labelled_values(before(metadata_text(probe, metadata_folder), "\n\n"), "Requires-Dist");
  Strings required;
  for (const Requirement& each : requirements_that_hold(lines, extras, variables)) add_once(required, each.text());
  return required;
}

}  // namespace accel
