#include "install/upkeep.h"

#include "base/errors.h"
#include "base/quoting.h"
#include "install/open_store.h"
#include "output/columns.h"
#include "output/findings_text.h"
#include "probe/store_probe.h"

namespace accel {
namespace {

Store readable_store(const System& system, const Request& request) {
  Store store = read_store(system, request);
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
    entry.set("name", name).set("path", folder).set("bytes", Json::number(system.size_in_bytes(folder)));
    entries.push(entry.set("source", marker["source"].as_text()));
  }
  return json_document().set("store", store.folder).set("entries", entries);
}

string listing_text(const Json& listing) {
  Rows rows;
  for (const Json& entry : listing["entries"].items) {
    rows.push_back(
        {entry["name"].text, megabytes(parse_number(entry["bytes"].text).value_or(0)), entry["source"].text});
  }
  const string heading =
      printable(format("The store in {} {}\n", {listing["store"].text, rows.empty() ? "is empty." : "has:"}));
  return heading + columns_text(rows, "  ");
}

void remove_entries(System& system, const Request& request, const Strings& names) {
  const Store store = readable_store(system, request);
  for (const string& name : names) {
    if (name == "all" || has(store.entries, name)) continue;
    const string listed = store.entries.empty() ? "; it is empty" : "; it has " + join(store.entries);
    throw Failure(format("the store in {} has no entry '{}'{}", {store.folder, name, listed}));
  }
  if (!Probe(system).exists(store.folder_of(store_marker))) return;
  OpenStore open(system, request);
  for (const string& name : has(names, "all") ? store.entries : names) {
    const Integer bytes = system.size_in_bytes(store.folder_of(name));
    open.clear(name);
    system.print(Stream::output, printable(format("Removed {}, which frees {}\n", {name, megabytes(bytes)})));
  }
}

}  // namespace accel
