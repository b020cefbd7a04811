// CMake's Visual Studio generators take their toolset and their toolkit from -T, before any project is read.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"
#include "msvc/toolset.h"
#include "vendors/registry.h"

namespace accel {

bool is_visual_studio(string_view generator);

// The -T for this pair. Nothing if no such generator can build with the toolkit.
optional<string> generator_toolset(const Vendor& vendor, const Toolkit& toolkit, const Toolset& toolset);

// The command that configures the project again with this pair.
Fix configure_anew_fix(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, const Toolset& toolset);

// Whether the Visual Studio generator that is running has taken the plan's toolkit.
Findings check_generator(const Machine& machine, const Plan& plan, const Toolset& toolset);

}  // namespace accel
