// How software gets onto this machine.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"
#include "probe/probe.h"

namespace accel {

// What costs next to nothing to find out.
Installers find_installers(Probe& probe, const Probed<Python>& python, const optional<Path>& interpreter,
                           const Probed<Torch>& torch);

// The plan for a machine. Most verdicts have no fix, so what only fixes rest on is looked up here, and added to the
// snapshot. `helper` is a program that has the install command.
Plan judge_with_fixes(const System& system, Machine& machine, const optional<Path>& helper = {});

// micromamba, mamba or conda, in that order of speed.
optional<Path> find_conda(Probe& probe);
optional<Path> find_uv(Probe& probe);

}  // namespace accel
