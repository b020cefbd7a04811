// The folders in the user's flags that hold a runtime's header or library.
#include "probe/search.h"

namespace accel {
namespace {

// -I/x, /x after -isystem, and -Wl,-rpath,/x:/y alike.
Paths folders_in_flag(const Platform& platform, string_view written) {
  const string flag = platform.to_path(written);
  const size_t drive_end = flag.find(":/");
  if (platform.has_drive_letters && drive_end != string::npos && drive_end > 0) return {flag.substr(drive_end - 1)};
  Paths folders;
  for (const string& part : split(flag, ",:=")) {
    if (contains(part, "/") && !ends_with(part, "/stubs")) folders.push_back(part.substr(part.find('/')));
  }
  return folders;
}

// The folder in which the runtime's header or library really is, if this one has either.
optional<Path> runtime_behind(Probe& probe, const Vendor& vendor, const Path& folder) {
  if (const optional<Path> header = probe.find_path(folder, {vendor.runtime_header})) {
    return parent(probe.real_path(*header), static_cast<int>(fields(vendor.runtime_header, '/').size()));
  }
  const optional<Path> library = probe.find_path(folder, {probe.platform.shared_library(vendor.runtime_library),
                                                          probe.platform.static_library(vendor.runtime_library)});
  if (!library) return {};
  return parent(probe.real_path(*library));
}

}  // namespace

std::vector<FlagFolder> find_flag_folders(Probe& probe, const Vendor& vendor, const Request& request) {
  std::vector<FlagFolder> found;
  for (const string& variable : flag_variables(vendor)) {
    for (const string& flag : quoted_words(get(request.environment, variable))) {
      for (const Path& folder : folders_in_flag(probe.platform, flag)) {
        const optional<Path> real = runtime_behind(probe, vendor, folder);
        if (real) found.push_back({variable, probe.real_path(folder), *real, flag});
      }
    }
  }
  return found;
}

}  // namespace accel
