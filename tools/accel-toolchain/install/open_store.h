// Changing the store. A conda prefix cannot be moved, so an entry is made in its place, and counts from the moment
// that its marker is written.
#pragma once

#include "model/request.h"
#include "model/store.h"
#include "system/system.h"

namespace accel {

// Holds the store's lock. Whatever is unfinished is cleared away when it is opened and when it is closed.
class OpenStore {
 public:
  // Makes the store if there is none. Throws a Failure if the folder cannot be one.
  OpenStore(System& system, const Request& request);
  OpenStore(const OpenStore&) = delete;
  OpenStore& operator=(const OpenStore&) = delete;
  ~OpenStore();

  [[nodiscard]] bool has_entry(const string& name) const;
  // Leaves no trace of the entry.
  void clear(const string& name);
  void mark_as_whole(const string& name, const string& source, const Strings& packages);

 private:
  void clear_unfinished() noexcept;

  System& system_;
  Store store_;
};

}  // namespace accel
