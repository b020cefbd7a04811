// An install is judged by what it left, and not by its package manager's word alone.
#include "install/installing.h"

#include "probe/store_probe.h"
#include "probe/toolkit_probe.h"

namespace accel {
namespace {

optional<string> fault_in_toolkit(Probe& probe, const Vendor& vendor, const Version& release, const Path& folder) {
  const Path root = roots_in_entry(probe, vendor, folder)[0];
  const optional<Path> compiler =
      probe.find_path(root, vendor.compiler_files(probe.platform, vendor.places.compiler_folders));
  if (!compiler) return "it has no " + vendor.compiler;
  Installation installation;
  const Probed<Toolkit> toolkit = vendor.toolkit_probe.inspect(probe, {}, *compiler, installation);
  if (!toolkit.is_known()) return toolkit.reason();
  if (!toolkit->version.has_release_of(release)) return format("it is {} {}", {vendor.title, toolkit->version.text});
  if (!toolkit->faulty_parts.empty()) return "it " + toolkit->faulty_parts[0].problem;
  const bool is_mixed = toolkit->header_version && !toolkit->header_version->has_release_of(release);
  if (is_mixed) return "its headers are " + toolkit->header_version->text;
  return {};
}

}  // namespace

optional<string> fault_in_entry(const System& system, const InstallRequest& wanted, const Path& folder) {
  Probe probe(system);
  if (wanted.entry.kind == EntryKind::host_compiler) {
    const ProcessResult result = probe.run({{folder + "/bin/g++", "-E", "-x", "c++", probe.platform.null_device}});
    if (result.ok()) return {};
    return "its g++ " + result.problem;
  }
  if (wanted.is_build_tool()) {
    if (probe.find_path(folder, {"site-packages/*.dist-info"})) return {};
    return "it has no package";
  }
  if (const optional<Path>& file = wanted.recipe.main_file) {
    if (probe.find_path(folder, {*file})) return {};
    return "it has no " + *file;
  }
  const Vendor& vendor = *vendor_for(wanted.entry.backend);
  if (wanted.entry.kind == EntryKind::toolkit) return fault_in_toolkit(probe, vendor, *wanted.entry.version, folder);
  string name = wanted.entry.library;
  const bool is_headers = remove_suffix(name, headers_ending);
  KnownLibrary known = *vendor.library(name);
  if (is_headers) known.file = "";
  if (library_in_entry(probe, vendor, known, folder)) return {};
  return format("it has no {} with its headers", {wanted.entry.library});
}

}  // namespace accel
