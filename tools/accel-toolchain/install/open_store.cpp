#include "install/open_store.h"

#include "base/errors.h"
#include "base/json.h"
#include "base/secrets.h"
#include "install/routes.h"
#include "probe/store_probe.h"

namespace accel {
namespace {

constexpr const char* lock_name = "lock";

// Unfinished entries are deleted, so a folder such as /usr/local must never be taken for a store.
optional<string> why_it_cannot_be_a_store(const System& system, const Store& store) {
  if (store.problem) return store.problem;
  if (!system.can_be_private(store.folder)) return "it is not a folder that you alone can write";
  Probe probe(system);
  const Strings names = probe.list_folder(store.folder);
  if (probe.exists(store.folder) && !probe.is_trusted(store.folder)) return "another user can replace it";
  if (has(names, store_marker)) return {};
  for (const string& name : names) {
    // Another install may be making it at this moment.
    if (name != lock_name && !starts_with(name, store_marker)) return "it holds other files, such as " + name;
  }
  return {};
}

Store usable_store(const System& system, const Request& request) {
  Store store = read_store(system, request);
  if (const optional<string> reason = why_it_cannot_be_a_store(system, store)) {
    throw Failure(
        format("{} cannot be the store, since {}; name another folder with ACCEL_STORE", {store.folder, *reason}));
  }
  return store;
}

}  // namespace

OpenStore::OpenStore(System& system, const Request& request) : system_(system), store_(usable_store(system, request)) {
  const Path lock = store_.folder_of(lock_name);
  if (!system.lock(lock, false)) {
    system.print(Stream::errors, format("Waiting for another install into {}\n", {store_.folder}));
    system.lock(lock, true);
  }
  try {
    clear_unfinished();
    if (!Probe(system).exists(store_.folder_of(store_marker))) {
      Json marker;
      marker.set("kind", "accel-toolchain store").set("format", Json::number(store_format));
      system.write_file(store_.folder_of(store_marker), write_json(marker));
    }
    store_ = usable_store(system, request);
  } catch (const Failure&) {
    system.unlock();
    throw;
  }
}

OpenStore::~OpenStore() {
  clear_unfinished();
  system_.unlock();
}

bool OpenStore::has_entry(const string& name) const { return Probe(system_).exists(store_.marker_of(name)); }

void OpenStore::clear(const string& name) {
  const Path folder = store_.folder_of(name);
  // The marker goes first, so that a kill leaves nothing that counts.
  system_.remove_folder(store_.marker_of(name));
  system_.remove_folder(folder);
  if (Probe(system_).exists(folder)) {
    throw Failure(format("cannot remove {}; check its permissions", {folder}));
  }
}

void OpenStore::mark_as_whole(const string& name, const string& source, const Strings& packages) {
  Json marker;
  marker.set("source", without_secrets(source)).set("packages", packages);
  system_.write_file(store_.marker_of(name), write_json(marker));
}

void OpenStore::clear_unfinished() noexcept {
  for (const string& name : Probe(system_).list_folder(store_.folder)) {
    const bool is_ours = parse_entry_name(name) || name == rattler_entry || name == scratch_name;
    if (is_ours && !has_entry(name)) system_.remove_folder(store_.folder_of(name));
  }
}

}  // namespace accel
