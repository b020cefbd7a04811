// From a choice to the settings that make other tools follow it.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

// What stands in the way is added to the findings.
BuildSettings make_build_settings(const Machine& machine, const Plan& plan, Findings& findings);

// Each adds the links that it needs to the settings' tree.
Path plain_path(const Platform& platform, const Path& path, BuildSettings& settings);
Build with_plain_paths(const Platform& platform, const Path& store, Build build, BuildSettings& settings);

// `settings` has its tree's folder and its choice's id.
void add_torch_settings(const Machine& machine, const Plan& plan, BuildSettings& settings);

}  // namespace accel
