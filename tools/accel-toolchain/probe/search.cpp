#include "probe/search.h"

#include "probe/toolkit_probe.h"

namespace accel {
namespace {

// Folders are watched as well as files, since conda installs files with old times and a link can be moved.
Paths toolkit_watched_paths(Probe probe, const Vendor& vendor, const Toolkit& toolkit) {
  Paths paths = {toolkit.driver().path, parent(toolkit.driver().path)};
  append(paths, probe.find_paths(toolkit.include_dirs[0], {vendor.runtime_header}));
  for (const Path& link : probe.find_system_paths(vendor.places.default_roots)) add_once(paths, parent(link));
  return paths;
}

// Compilers search /usr/local/include before /usr/include, so another toolkit's headers there beat a distribution's.
Paths find_shadowed_headers(Probe& probe, const Vendor& vendor, const Toolkit& toolkit) {
  const Path& own = toolkit.include_dirs[0];
  const Path earlier = probe.system.system_path("/usr/local/include");
  if (own != probe.system.system_path("/usr/include") || !probe.find_path(earlier, {vendor.runtime_header})) return {};
  Paths shadowed;
  for (const Path& header : probe.find_paths(own, vendor.header_patterns)) {
    const optional<Path> rival = probe.find_path(earlier, {base_name(header)});
    if (rival && probe.real_path(*rival) != probe.real_path(header)) add_once(shadowed, header);
  }
  return shadowed;
}

// Asks the compiler, and adds what depends on torch and on the project.
Probed<Toolkit> inspect_toolkit(Probe& probe, const Vendor& vendor, const Request& request, const Snapshot& snapshot,
                                const Path& compiler, Installation& installation) {
  Probed<Toolkit> found = vendor.toolkit_probe.inspect(probe, request, compiler, installation);
  if (!found.is_known()) return found;
  Toolkit& toolkit = *found;
  toolkit.shadowed_headers = find_shadowed_headers(probe, vendor, toolkit);
  if (request.is_configuring()) toolkit.watched_paths = toolkit_watched_paths(probe.skipping_closed(), vendor, toolkit);
  if (const optional<Compiler> named = find_clang(probe, vendor, request)) toolkit.compilers.push_back(*named);
  add_libraries(probe, vendor, request, snapshot, toolkit);
  const Library* runtime = toolkit.library(vendor.runtime_library);
  if (const optional<string> problem =
          runtime != nullptr ? wrong_processor(probe, request, runtime->file) : std::nullopt) {
    return Absent{"its runtime " + *problem};
  }
  if (toolkit.uses_clang()) vendor.toolkit_probe.inspect_clang(probe, toolkit);
  return found;
}

// Returns the installation's position, or that of an earlier one which is the same.
size_t merge_installation(const Installation& installation, ToolkitSearch& search) {
  for (size_t at = 0; at < search.installations.size(); ++at) {
    const Installation& known = search.installations[at];
    if (known.root == installation.root && known.toolkit.is_known() == installation.toolkit.is_known() &&
        known.toolkit.is_unknown() == installation.toolkit.is_unknown()) {
      return at;
    }
  }
  search.installations.push_back(installation);
  return search.installations.size() - 1;
}

// Links and wrappers turn out to be one toolkit only once they have been run.
void merge_installations(const std::vector<Installation>& inspected, ToolkitSearch& search) {
  for (const Installation& installation : inspected) merge_installation(installation, search);
  for (std::vector<Hint>* hints : {&search.pins, &search.hints}) {
    for (Hint& hint : *hints) {
      if (hint.installation) hint.installation = merge_installation(inspected[*hint.installation], search);
    }
  }
}

}  // namespace

ToolkitSearch search_toolkits(const System& system, const Vendor& vendor, const Request& request,
                              const Snapshot& snapshot) {
  Probe probe(system);
  ToolkitSearch search;
  ListedCompilers listing = list_compilers(probe, vendor, request, snapshot, search);
  if (search.over_limit) return search;
  parallel_for(listing.compilers.size(), [&](size_t at) {
    if (listing.compilers[at].empty()) return;
    Installation& installation = listing.installations[at];
    installation.toolkit = examine<Toolkit>(
        [&] { return inspect_toolkit(probe, vendor, request, snapshot, listing.compilers[at], installation); });
  });
  merge_installations(listing.installations, search);
  search.flag_folders = find_flag_folders(probe, vendor, request);
  return search;
}

Probed<ToolkitSearch> list_toolkits(const System& system, const Vendor& vendor, const Request& request,
                                    const Snapshot& snapshot) {
  Probe probe(system);
  ToolkitSearch search;
  ListedCompilers listing = list_compilers(probe, vendor, request, snapshot, search);
  for (size_t at = 0; at < listing.compilers.size(); ++at) {
    if (listing.compilers[at].empty()) continue;
    const auto identify = vendor.toolkit_probe.identify;
    if (identify == nullptr || !identify(probe, listing.compilers[at], listing.installations[at])) return {};
    listing.installations[at].toolkit = Absent{};
  }
  merge_installations(listing.installations, search);
  return search;
}

}  // namespace accel
