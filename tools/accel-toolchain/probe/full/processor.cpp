#include "probe/full/further.h"

#include "base/line_formats.h"

namespace accel {

Strings processor_flags(Probe& probe) {
  const string info = probe.read_system_file("/proc/cpuinfo");
  // Arm's kernels use the second label.
  const Strings listed = split(value_or(labelled_value(info, "flags"), labelled_value(info, "Features")));
  return listed.empty() && probe.system.has_real_root() ? probe.system.identity().processor_flags : listed;
}

}  // namespace accel
