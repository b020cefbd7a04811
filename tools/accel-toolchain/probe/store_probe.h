// Reading the user's store, and finding what can install into it.
#pragma once

#include "model/plan.h"
#include "model/request.h"
#include "model/snapshot.h"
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

// What costs next to nothing to find out.
Installers find_installers(Probe& probe, const Probed<Python>& python, const optional<Path>& interpreter,
                           const Probed<Torch>& torch);

// Most verdicts have no fix, so what only fixes rest on is added to the snapshot once a plan calls for it. Returns
// whether this one does. `helper` is a program that has the install command.
bool look_up_what_fixes_need(const System& system, const Plan& plan, const optional<Path>& helper, Machine& machine);

// micromamba, mamba or conda, in that order of speed.
optional<Path> find_conda(Probe& probe);
optional<Path> find_uv(Probe& probe);

}  // namespace accel
