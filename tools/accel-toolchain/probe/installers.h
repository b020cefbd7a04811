// How software gets onto this machine.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"
#include "probe/probe.h"

namespace accel {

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
