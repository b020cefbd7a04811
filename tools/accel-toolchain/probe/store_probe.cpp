#include "probe/store_probe.h"

#include "base/json.h"

namespace accel {
namespace {

// Programs are run from it.
optional<string> why_untrusted(Probe& probe, const Path& folder) {
  if (probe.is_trusted(folder)) return {};
  return "another user can write " + folder;
}

// {"kind": "accel-toolchain store", "format": 1}
optional<string> why_unreadable(const Path& marker, string_view text) {
  const optional<Integer> number = parse_number(parse_json(text).value["format"].text);
  if (!number) return marker + " is damaged";
  if (*number <= store_format) return {};
  return format("{} has format {}, which is newer than this program", {marker, std::to_string(*number)});
}

}  // namespace

Integer entry_number(Probe& probe, const Path& marker) {
  return parse_number(parse_json(probe.read_head(marker)).value["number"].text).value_or(0);
}

Store read_store_unchecked(const System& system, const Request& request) {
  // A home that is closed to this user, as under docker -u, holds no store of theirs.
  Probe probe = request.store ? Probe(system) : Probe(system).skipping_closed();
  Store store;
  store.folder = probe.real_path(request.store ? request.store->value : system.data_folder());
  const Path marker = store.folder_of(store_marker);
  const optional<string> text = probe.read_text(marker);
  if (!text) return store;
  store.problem = why_unreadable(marker, *text);
  if (store.problem) return store;
  // Those without a number come first, the newest version leading.
  Strings numbered;
  for (const Path& record : probe.find_paths(store.folder, {format("*/{}", {entry_marker})})) {
    const Integer number = entry_number(probe, record);
    if (number == 0) store.entries.push_back(base_name(parent(record)));
    if (number != 0) numbered.push_back(format("{}/{}", {std::to_string(number), base_name(parent(record))}));
  }
  sort_naturally(numbered);
  for (const string& entry : numbered) store.entries.push_back(base_name(entry));
  return store;
}

Store read_store(const System& system, const Request& request) {
  Probe probe(system);
  Store store = read_store_unchecked(system, request);
  if (store.entries.empty() && !probe.skipping_closed().exists(store.folder_of(store_marker))) return store;
  if (!store.problem) store.problem = why_untrusted(probe, store.folder);
  for (const string& entry : store.entries) {
    if (!store.problem) store.problem = why_untrusted(probe, store.folder_of(entry));
  }
  if (store.problem) store.entries.clear();
  return store;
}

Paths roots_in_entry(Probe& probe, const Description& vendor, const Path& entry) {
  Paths roots = probe.find_paths(entry + "/site-packages", vendor.places.wheel_roots);
  roots.push_back(entry);
  return roots;
}

Paths prefixes_in_entry(Probe& probe, const Description& vendor, const Path& entry, const string& library) {
  Paths prefixes = probe.find_paths(entry, {"targets/*", "Library"});
  for (const string& pattern : vendor.places.library_wheels) {
    append(prefixes, probe.find_paths(entry + "/site-packages", {format(pattern, {trim(library, digits) + "*"})}));
  }
  append(prefixes, roots_in_entry(probe, vendor, entry));
  return prefixes;
}

}  // namespace accel
