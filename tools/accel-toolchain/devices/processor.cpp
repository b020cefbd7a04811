#include "devices/processor.h"

#include "base/settings.h"
#include "host/environment.h"
#include "host/files.h"
#include "host/process.h"
#include "host/system.h"

namespace accel {
namespace {

string read_system_file(View path) { return host::read_head(host::system_path(path)); }

}  // namespace

Words processor_flags() {
  const string info = read_system_file("/proc/cpuinfo");
  return split(either(labelled_value(info, "flags"), labelled_value(info, "Features")));
}

Table describe_system() {
  // lscpu asks the processor itself for the hypervisor, and knows the names of Arm's cores.
  const string summary = host::run({host::find_program("lscpu")}).out;
  string hypervisor =
      either(labelled_value(summary, "Hypervisor vendor"), trim(read_system_file("/sys/hypervisor/type")));
  if (hypervisor.empty() && has(processor_flags(), "hypervisor")) {
    hypervisor = either(trim(read_system_file("/sys/class/dmi/id/sys_vendor")), "unknown");
  }
  return {
      {"os", either(assigned_value(read_system_file("/etc/os-release"), "PRETTY_NAME"), host::kernel_name())},
      {"kernel", host::kernel_release()},
      {"machine", host::machine_name()},
      {"cpu",
       either(labelled_value(read_system_file("/proc/cpuinfo"), "model name"), labelled_value(summary, "Model name"))},
      {"hypervisor", hypervisor},
      {"open_file_limit", host::open_file_limit()},
  };
}

}  // namespace accel
