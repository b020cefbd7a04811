#include "probe/search.h"

#include <algorithm>

#include "choose/needs.h"
#include "probe/flag_folders.h"
#include "probe/libraries.h"
#include "probe/toolkit_probe.h"

namespace accel {
namespace {

// Folders are watched as well as files, since conda installs files with old times and a link can be moved.
Paths toolkit_watched_paths(Probe& probe, const Vendor& vendor, const Toolkit& toolkit) {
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
    if (rival && probe.system.real_path(*rival) != probe.system.real_path(header)) add_once(shadowed, header);
  }
  return shadowed;
}

// Returns whether that compiler was inspected ahead.
bool take_from(const ListedCompilers& ahead, const Path& compiler, Installation& installation) {
  for (size_t at = 0; at < ahead.compilers.size(); ++at) {
    if (ahead.compilers[at] != compiler) continue;
    const Installation& known = ahead.installations[at];
    installation = {installation.source, installation.setting,   known.root,
                    known.version,       known.compiler_version, known.toolkit};
    return true;
  }
  return false;
}

void add_architectures(const System& system, const Vendor& vendor, Installation& installation) {
  Compiler& compiler = installation.toolkit->compilers[0];
  if (!compiler.architectures.is_unknown()) return;
  Probe probe(system);
  compiler.architectures = vendor.toolkit_probe->ask_architectures(probe, compiler.path);
  if (probe.doubt()) installation.toolkit = Unknown{*probe.doubt()};
}

void inspect_compilers(const System& system, const Vendor& vendor, const Request& request, const Probed<Torch>& torch,
                       const ListedCompilers& ahead, ListedCompilers& listing) {
  std::vector<size_t> left;
  for (size_t at = 0; at < listing.compilers.size(); ++at) {
    const Path& compiler = listing.compilers[at];
    if (!compiler.empty() && !take_from(ahead, compiler, listing.installations[at])) left.push_back(at);
  }
  parallel_for(left.size(), [&](size_t job) {
    Probe probe(system);
    Installation& installation = listing.installations[left[job]];
    installation.toolkit = vendor.toolkit_probe->inspect(probe, request, listing.compilers[left[job]], installation);
    // A question that went unanswered leaves it unknown, even if the others made it look whole.
    if (probe.doubt()) installation.toolkit = Unknown{*probe.doubt()};
    // The likely winner need not wait for the others.
    if (has_torchs_release(vendor, torch, installation)) add_architectures(system, vendor, installation);
  });
}

// Calls the job side by side for each toolkit that can be chosen, and tells it whether that is a runner-up. Where that
// leaves those of torch's major unknown, it is the turn of the others.
void for_each_contender(const Vendor& vendor, const Probed<Torch>& torch, std::vector<Installation>& installations,
                        const std::function<void(Installation&, bool)>& job) {
  std::vector<size_t> done;
  for (int round = 0; round < 2; ++round) {
    const size_t first = done.size();
    std::vector<size_t> runners_up;
    for (size_t at = 0; at < installations.size(); ++at) {
      const Probed<Toolkit>& toolkit = installations[at].toolkit;
      const bool is_new = std::count(done.begin(), done.end(), at) == 0;
      if (is_new && toolkit.is_known() && !is_outranked(vendor, torch, *toolkit, installations)) done.push_back(at);
      if (is_runner_up(vendor, torch, installations[at], installations)) runners_up.push_back(at);
    }
    parallel_for(done.size() - first, [&](size_t turn) {
      const size_t at = done[first + turn];
      job(installations[at], std::count(runners_up.begin(), runners_up.end(), at) > 0);
    });
  }
}

// Adds what depends on torch and on the project.
void complete_installation(const System& system, const Vendor& vendor, const Request& request, const Snapshot& snapshot,
                           bool can_wait, Installation& installation) {
  Probe probe(system);
  const optional<Compiler> named = find_second_compiler(probe, vendor, request);
  if (named || !can_wait) add_architectures(system, vendor, installation);
  if (!installation.toolkit.is_known()) return;
  Toolkit& toolkit = *installation.toolkit;
  toolkit.shadowed_headers = find_shadowed_headers(probe, vendor, toolkit);
  if (request.is_configuring()) toolkit.watched_paths = toolkit_watched_paths(probe, vendor, toolkit);
  if (named) toolkit.compilers.push_back(*named);
  optional<string> doubt = add_libraries(system, vendor, request, snapshot, toolkit);
  if (!doubt && toolkit.has_second_compiler()) {
    Probe second(system);
    vendor.toolkit_probe->inspect_second_compiler(second, toolkit);
    doubt = second.doubt();
  }
  if (doubt) installation.toolkit = Unknown{*doubt};
}

// Returns the installation's position, or that of an earlier one which is the same.
size_t merge_installation(const Installation& installation, ToolkitSearch& search) {
  for (size_t at = 0; at < search.installations.size(); ++at) {
    const Installation& known = search.installations[at];
    if (known.root == installation.root && known.toolkit.is_known() == installation.toolkit.is_known()) return at;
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

ListedCompilers inspect_ahead(const System& system, const Vendor& vendor, const Request& request,
                              const Snapshot& expected) {
  Probe probe(system);
  ToolkitSearch unused;
  ListedCompilers listing = list_compilers(probe, vendor, request, expected, unused);
  inspect_compilers(system, vendor, request, expected.torch, {}, listing);
  for_each_contender(vendor, expected.torch, listing.installations, [&](Installation& installation, bool can_wait) {
    if (!can_wait) add_architectures(system, vendor, installation);
  });
  return listing;
}

ToolkitSearch search_toolkits(const System& system, const Vendor& vendor, const Request& request,
                              const Snapshot& snapshot, const ListedCompilers& ahead) {
  Probe probe(system);
  ToolkitSearch search;
  ListedCompilers listing = list_compilers(probe, vendor, request, snapshot, search);
  if (search.over_limit) return search;
  inspect_compilers(system, vendor, request, snapshot.torch, ahead, listing);
  for_each_contender(vendor, snapshot.torch, listing.installations, [&](Installation& installation, bool can_wait) {
    complete_installation(system, vendor, request, snapshot, can_wait, installation);
  });
  merge_installations(listing.installations, search);
  search.flag_folders = find_flag_folders(probe, vendor, request);
  return search;
}

void ask_for_all_architectures(const System& system, const Vendor& vendor, ToolkitSearch& search) {
  parallel_for(search.installations.size(), [&](size_t at) {
    if (search.installations[at].toolkit.is_known()) add_architectures(system, vendor, search.installations[at]);
  });
}

Probed<ToolkitSearch> list_toolkits(const System& system, const Vendor& vendor, const Request& request,
                                    const Snapshot& snapshot) {
  Probe probe(system);
  ToolkitSearch search;
  ListedCompilers listing = list_compilers(probe, vendor, request, snapshot, search);
  for (size_t at = 0; at < listing.compilers.size(); ++at) {
    if (listing.compilers[at].empty()) continue;
    if (!vendor.toolkit_probe->identify(probe, listing.compilers[at], listing.installations[at])) return {};
    listing.installations[at].toolkit = Absent{};
  }
  merge_installations(listing.installations, search);
  return search;
}

}  // namespace accel
