// Reading the user's store.
#pragma once

#include "model/request.h"
#include "model/store.h"
#include "probe/probe.h"
#include "vendors/description.h"

namespace accel {

// A folder that is not there yet is an empty store.
Store read_store(const System& system, const Request& request);

// The same whoever can write it, for listing and removing. Nothing may be run from the result.
Store read_store_unchecked(const System& system, const Request& request);

// Its place in the order of installing; 0 if its marker has none.
Integer entry_number(Probe& probe, const Path& marker);

// Where an entry may have a toolkit's root: conda fills the folder itself, and wheels its site-packages.
Paths roots_in_entry(Probe& probe, const Description& vendor, const Path& entry);
// The same for a library's prefix.
Paths prefixes_in_entry(Probe& probe, const Description& vendor, const Path& entry, const string& library);

}  // namespace accel
