// Changing the store. Only what we have made is ever deleted: an entry that has our marker, or a folder that was noted
// before it was made.
//
// A conda prefix cannot be moved, so an entry is made in its place, and counts from the moment that its marker is
// written. One that it replaces waits in the scratch folder until then.
#pragma once

#include "model/store.h"
#include "probe/probe.h"

namespace accel {

// For work in progress. Whatever is in it is ours.
constexpr const char* scratch_name = ".scratch";

// Throws a Failure if the folder is no store and cannot become one.
void require_usable(const System& system, const Store& store);

// The folders that an install has begun and not finished, the scratch folder included.
Paths unfinished_folders(const System& system, const Store& store);

// Holds the store's lock. Unfinished work is undone when it is opened and when it is closed.
class OpenStore {
 public:
  // Makes the store if there is none.
  OpenStore(System& system, Store store);
  OpenStore(const OpenStore&) = delete;
  OpenStore& operator=(const OpenStore&) = delete;
  ~OpenStore();

  [[nodiscard]] bool has_entry(const string& name) const;
  // Each of these throws a Failure for an entry that is in use, or a folder that is not ours.
  void require_changeable(const string& name);
  // Leaves the entry's place empty, for a package manager to fill.
  void begin_entry(const string& name);
  void finish_entry(const string& name, const string& source, const Strings& packages);
  void remove_entry(const string& name);

 private:
  void delete_folder(const Path& folder);
  void undo_entry(const string& name);
  void undo_unfinished();

  System& system_;
  Store store_;
};

}  // namespace accel
