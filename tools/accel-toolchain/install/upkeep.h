// Listing the store, and freeing its space.
#pragma once

#include "base/json.h"
#include "model/request.h"
#include "system/system.h"

namespace accel {

// {"store": "/home/me/.local/share/accel-toolchain", "entries": [{"name", "path", "bytes", "source"}],
//  "unfinished": [{"path", "bytes"}]}
// Throws a Failure for a store that cannot be used.
Json store_listing(const System& system, const Request& request);
string listing_text(const Json& listing);

// "all" stands for every entry. Throws a Failure, before anything is removed, for a name that is none.
void remove_entries(System& system, const Request& request, const Strings& names);

}  // namespace accel
