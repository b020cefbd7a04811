#include "probe/toolkit_probe.h"

#include "base/limits.h"
#include "base/quoting.h"

namespace accel {
namespace {

Paths existing_folders(Probe& probe, const Paths& folders) {
  Paths existing;
  for (const Path& folder : folders) {
    if (probe.is_folder(folder)) add_once(existing, probe.real_path(folder));
  }
  return existing;
}

}  // namespace

Probed<string> read_banner(Probe& probe, const Command& command) {
  const ProcessResult result = probe.run(command);
  if (!result.ok()) return Absent{format("{} {}", {command.words[0], result.problem})};
  return format("{}\n{}", {result.out, result.err});
}

Absent banner_without_version(const Path& compiler, string_view banner) {
  return {format("{} gave no version: '{}'", {compiler, excerpt(banner)})};
}

optional<Absent> use_folders(Probe& probe, const Description& vendor, const Paths& include_dirs,
                             const Paths& library_dirs, Toolkit& toolkit) {
  toolkit.include_dirs = existing_folders(probe, include_dirs);
  toolkit.library_dirs = existing_folders(probe, library_dirs);
  if (toolkit.root == probe.system.system_path("/usr")) {
    toolkit.packager = Packager::distribution;
  } else if (probe.exists(toolkit.conda_prefix() + "/conda-meta")) {
    toolkit.packager = Packager::conda;
  } else if (ends_with(parent(toolkit.root), "-packages") || ends_with(parent(toolkit.root, 2), "-packages")) {
    toolkit.packager = Packager::wheels;
  }
  if (probe.find_path_in(toolkit.include_dirs, {vendor.runtime_header})) return {};
  string reason = format("it has {} but no {}", {vendor.compiler, vendor.runtime_header});
  if (!include_dirs.empty()) reason += " in " + probe.real_folder_path(include_dirs[0]);
  return Absent{reason};
}

Paths listed_prefixes(const Platform& platform, const Request& request, const Strings& variables) {
  Paths prefixes;
  for (const string& variable : variables) {
    const string lists = format("{};{}", {get(request.cmake, variable), unquote(get(request.environment, variable))});
    for (const Path& entry : split(lists, platform.list_separator + ";")) {
      if (platform.is_absolute(entry) && prefixes.size() < limits::candidates) {
        add_once(prefixes, platform.to_path(entry));
      }
    }
  }
  return prefixes;
}

string multiarch_folder(const Platform& platform) { return platform.processor + "-linux-gnu"; }

}  // namespace accel
