// One MSVC toolset, as the path of its compiler shows it:
//   <instance>/VC/Tools/MSVC/14.44.35207/bin/Hostx64/x64/cl.exe
#pragma once

#include "base/platform.h"
#include "base/version.h"
#include "model/finding.h"
#include "model/fix.h"
#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

struct Toolset {
  Path instance;
  Path folder;
  Version version;
  string target;  // "x64", "x86", "arm64"

  // Its _MSC_VER: 14.44 has 1944.
  [[nodiscard]] Integer compiler_number() const { return 1900 + version.minor.value_or(0); }
};

// Nothing for a path of another form.
optional<Toolset> toolset_of(const Path& compiler);

// Microsoft's name for the machine's own processor.
string native_target(const Platform& platform);

// The newest toolset that this toolkit takes.
Fix install_toolset_fix(const Snapshot& snapshot, const Toolkit& toolkit);
Fix install_sdk_fix(const Snapshot& snapshot, const Toolset& toolset);

Findings add_toolset_settings(const Machine& machine, const Plan& plan, BuildSettings& settings);

// A warning, since the project's own names decide.
Findings check_path_length(const Machine& machine);

// Sets the build's host compiler: the pinned one, else the developer prompt's if that fits, else the newest that does.
Findings choose_toolset(const Machine& machine, const VendorSnapshot& own, Build& build);

}  // namespace accel
