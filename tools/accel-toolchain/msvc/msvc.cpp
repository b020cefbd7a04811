// What this folder gives to the rest of the helper.
#include "msvc/studio_probe.h"
#include "msvc/toolset.h"
#include "vendors/msvc_hooks.h"

namespace accel {

const Msvc* msvc_for(const Platform& platform) {
  static const Msvc msvc = {probe_visual_studio, choose_toolset, add_toolset_settings};
  return platform.uses_msvc ? &msvc : nullptr;
}

}  // namespace accel
