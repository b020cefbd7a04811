// One MSVC toolset, as the path of its compiler shows it:
//   <instance>/VC/Tools/MSVC/14.44.35207/bin/Hostx64/x64/cl.exe
#pragma once

#include "base/platform.h"
#include "base/version.h"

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

}  // namespace accel
