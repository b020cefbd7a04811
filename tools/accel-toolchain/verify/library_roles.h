// Which of a package's libraries must load. No package says so, and the names and failures have to show it.
#pragma once

#include "verify/native_code.h"

namespace accel {

struct LibraryRoles {
  // Those that count. Of alternatives, these are the ones that load, or else one that does not.
  NativeLibraries required;
  // They fail for something that the package can do without.
  NativeLibraries optional;
  // Some are builds of one library for several backends or releases.
  bool has_alternatives = false;
};

LibraryRoles assign_roles(const NativeLibraries& libraries, const Probed<Torch>& torch);

}  // namespace accel
