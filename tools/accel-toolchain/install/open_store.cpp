#include "install/open_store.h"

#include <algorithm>

#include "base/errors.h"
#include "probe/store_probe.h"
#include "system/full/operations.h"

namespace accel {
namespace {

constexpr const char* lock_name = "lock";

// In the scratch folder, by the entry's name: a note that its folder is being made, and the entry that it replaces.
Path notes_folder(const Store& store) { return store.folder_of(scratch_name) + "/begun"; }
Path replaced_folder(const Store& store) { return store.folder_of(scratch_name) + "/replaced"; }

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

}  // namespace

void require_usable(const System& system, const Store& store) {
  if (const optional<string> reason = why_it_cannot_be_a_store(system, store)) {
    throw Failure(
        format("{} cannot be the store, since {}; name another folder with ACCEL_STORE", {store.folder, *reason}));
  }
}

Paths unfinished_folders(const System& system, const Store& store) {
  Probe probe(system);
  Paths folders = probe.find_paths(store.folder, {scratch_name});
  for (const string& name : probe.list_folder(notes_folder(store))) {
    if (!probe.exists(store.marker_of(name))) append(folders, probe.find_paths(store.folder, {name}));
  }
  return folders;
}

OpenStore::OpenStore(System& system, Store store) : system_(system), store_(std::move(store)) {
  const Path lock = store_.folder_of(lock_name);
  if (!system.operations().lock(lock, false)) {
    system.print(Stream::errors, format("Waiting for another install into {}\n", {store_.folder}));
    system.operations().lock(lock, true);
  }
  try {
    if (Probe(system).exists(store_.folder_of(store_marker))) {
      undo_unfinished();
    } else {
      Json marker;
      marker.set("kind", "accel-toolchain store").set("format", Json::number(store_format));
      system.write_file(store_.folder_of(store_marker), write_json(marker));
    }
  } catch (const Failure&) {
    system.operations().unlock();
    throw;
  }
}

OpenStore::~OpenStore() {
  try {
    undo_unfinished();
  } catch (const std::exception& failure) {
    system_.print(Stream::errors, format("The next install will clean up, since {}\n", {failure.what()}));
  }
  system_.operations().unlock();
}

bool OpenStore::has_entry(const string& name) const { return Probe(system_).exists(store_.marker_of(name)); }

void OpenStore::require_changeable(const string& name) {
  const Path folder = store_.folder_of(name);
  if (!has_entry(name)) {
    if (!has(Probe(system_).list_folder(store_.folder), name)) return;
    throw Failure(
        format("{} is in the way, and nothing shows that an install made it; move it or delete it", {folder}));
  }
  // A build that exec did not start holds nothing, and shows by the programs that it runs.
  bool is_in_use = system_.operations().is_held(store_.marker_of(name));
  for (const Path& program : system_.operations().running_programs()) {
    is_in_use = is_in_use || is_within(program, folder);
  }
  if (is_in_use) {
    throw Failure(format("{} is in use by a running build; try again when that has ended", {folder}));
  }
}

void OpenStore::begin_entry(const string& name) {
  undo_entry(name);
  require_changeable(name);
  system_.make_private_folder(store_.folder_of(scratch_name));
  if (has_entry(name)) {
    system_.operations().move(store_.folder_of(name), format("{}/{}", {replaced_folder(store_), name}));
  }
  system_.write_file(format("{}/{}", {notes_folder(store_), name}), "");
}

void OpenStore::finish_entry(const string& name, const string& source, const Strings& packages) {
  Probe probe(system_);
  const Path replaced = format("{}/{}/{}", {replaced_folder(store_), name, entry_marker});
  Integer number = 1;
  for (const Path& other : probe.find_paths(store_.folder, {format("*/{}", {entry_marker})})) {
    number = std::max(number, entry_number(probe, other) + 1);
  }
  if (probe.exists(replaced)) number = entry_number(probe, replaced);
  Json marker;
  marker.set("source", source).set("packages", packages).set("number", Json::number(number));
  system_.write_file(store_.marker_of(name), write_json(system_.secrets.hidden_in_json(marker)));
}

// It leaves its place at once, so that a kill leaves nothing that counts, and nothing that is not known to be ours.
void OpenStore::remove_entry(const string& name) {
  const Path removed = format("{}/removed/{}", {store_.folder_of(scratch_name), name});
  system_.operations().move(store_.folder_of(name), removed);
  delete_folder(removed);
}

void OpenStore::delete_folder(const Path& folder) {
  system_.operations().remove_folder(folder);
  if (Probe(system_).exists(folder)) throw Failure(format("cannot remove {}; check its permissions", {folder}));
}

// Each step can be cut short, and taken again.
void OpenStore::undo_entry(const string& name) {
  Probe probe(system_);
  const Path note = format("{}/{}", {notes_folder(store_), name});
  const Path replaced = format("{}/{}", {replaced_folder(store_), name});
  if (has_entry(name)) return;
  if (probe.exists(note)) {
    delete_folder(store_.folder_of(name));
    delete_folder(note);
  }
  if (probe.exists(replaced)) system_.operations().move(replaced, store_.folder_of(name));
}

void OpenStore::undo_unfinished() {
  Probe probe(system_);
  Strings names = probe.list_folder(notes_folder(store_));
  append(names, probe.list_folder(replaced_folder(store_)));
  for (const string& name : names) undo_entry(name);
  delete_folder(store_.folder_of(scratch_name));
}

}  // namespace accel
