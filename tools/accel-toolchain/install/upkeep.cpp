// Listing the store, and freeing its space.
#include "install/installing.h"

#include "base/errors.h"
#include "base/quoting.h"
#include "install/open_store.h"
#include "install/routes.h"
#include "output/findings_text.h"
#include "output/full/for_programs.h"
#include "probe/store_probe.h"
#include "system/full/operations.h"

namespace accel {
namespace {

Store readable_store(const System& system, const Request& request) {
  Store store = read_store_unchecked(system, request);
  if (store.problem) throw Failure("the store is not used, since " + *store.problem);
  return store;
}

string megabytes(Integer bytes) { return format("{} MB", {std::to_string((bytes + 999999) / 1000000)}); }

}  // namespace

Json store_listing(const System& system, const Request& request) {
  const Store store = readable_store(system, request);
  Strings names = store.entries;
  sort_naturally(names);
  Json entries = Json::array();
  for (const string& name : names) {
    const Path folder = store.folder_of(name);
    const Json marker = parse_json(Probe(system).read_head(store.marker_of(name))).value;
    Json entry;
    entry.set("name", name).set("path", folder).set("bytes", Json::number(system.operations().size_in_bytes(folder)));
    entries.push(entry.set("source", marker["source"].as_text()));
  }
  Json unfinished = Json::array();
  for (const Path& folder : unfinished_folders(system, store)) {
    unfinished.push(Json().set("path", folder).set("bytes", Json::number(system.operations().size_in_bytes(folder))));
  }
  return json_document().set("store", store.folder).set("entries", entries).set("unfinished", unfinished);
}

string listing_text(const Json& listing) {
  Rows rows;
  for (const Json& entry : listing["entries"].items) {
    rows.push_back(
        {entry["name"].text, megabytes(parse_number(entry["bytes"].text).value_or(0)), entry["source"].text});
  }
  for (const Json& left : listing["unfinished"].items) {
    rows.push_back({base_name(left["path"].text), megabytes(parse_number(left["bytes"].text).value_or(0)),
                    "unfinished; if its install was killed, the next install or --remove clears it"});
  }
  const string heading =
      printable(format("The store in {} {}\n", {listing["store"].text, rows.empty() ? "is empty." : "has:"}));
  return heading + columns_text(rows, "  ");
}

void remove_entries(System& system, const Request& request, const Strings& names) {
  Store store = readable_store(system, request);
  Strings known = store.entries;
  for (const Path& folder : unfinished_folders(system, store)) known.push_back(base_name(folder));
  for (const string& name : names) {
    if (name == "all" || has(known, name)) continue;
    const string listed = known.empty() ? "; it is empty" : "; it has " + join(known);
    throw Failure(format("the store in {} has no entry '{}'{}", {store.folder, name, listed}));
  }
  if (!Probe(system).exists(store.folder_of(store_marker))) return;
  OpenStore open(system, store);
  // Opening it has cleared what was unfinished, and brought back what that was to replace.
  store = readable_store(system, request);
  Strings unwanted;
  for (const string& name : store.entries) {
    // A user's own copy of an entry has our marker too, but not our name.
    const bool has_our_name = parse_entry_name(name) || name == rattler_entry;
    if (has(names, name) || (has(names, "all") && has_our_name)) unwanted.push_back(name);
  }
  for (const string& name : unwanted) open.require_changeable(name);
  for (const string& name : unwanted) {
    const Integer bytes = system.operations().size_in_bytes(store.folder_of(name));
    open.remove_entry(name);
    system.print(Stream::output, format("Removed {}, which frees {}\n", {name, megabytes(bytes)}));
  }
}

}  // namespace accel
