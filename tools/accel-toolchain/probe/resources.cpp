// What a parallel build can use.
#include "probe/machine.h"

#include "base/line_formats.h"
#include "probe/probe.h"

namespace accel {
namespace {

// From a list such as 0-3,8-11.
Integer count_cores(string_view list) {
  Integer count = 0;
  for (const string& range : split(list, ", \n")) {
    const Integer first = leading_number(range).value_or(0);
    count += parse_number(after(range, "-")).value_or(first) - first + 1;
  }
  return count;
}

// The file has bytes. For no limit it has "max", or under version 1 a number of exabytes.
optional<Integer> read_limit_mib(Probe& probe, const Path& file) {
  const optional<Integer> bytes = parse_number(trim(probe.read_system_file(file)));
  if (!bytes || *bytes >> 60 > 0) return {};
  return *bytes >> 20;
}

}  // namespace

// /proc/self/cgroup has "0::/job/step" for version 2, and "5:memory:/job/step" for version 1.
optional<Resources> probe_resources(const System& system) {
  Probe probe = Probe(system).skipping_unanswered();
  optional<Integer> lowest = leading_number(word_after(probe.read_system_file("/proc/meminfo"), "MemTotal"));
  if (lowest) *lowest >>= 10;
  for (const string& line : lines(probe.read_system_file("/proc/self/cgroup"))) {
    const bool is_unified = starts_with(line, "0::");
    if (!is_unified && !contains(line, ":memory:")) continue;
    const char* pattern =
        is_unified ? "/sys/fs/cgroup/{}/memory.max" : "/sys/fs/cgroup/memory/{}/memory.limit_in_bytes";
    // Each group above has its say.
    for (Strings names = split(after(line, "/"), "/");; names.pop_back()) {
      const optional<Integer> limit = read_limit_mib(probe, format(pattern, {join(names, "/")}));
      if (limit && (!lowest || limit < lowest)) lowest = limit;
      if (names.empty()) break;
    }
  }
  if (!lowest) return {};
  const string allowed = word_after(probe.read_system_file("/proc/self/status"), "Cpus_allowed_list");
  return Resources{count_cores(value_or(allowed, probe.read_system_file("/sys/devices/system/cpu/online"))), *lowest};
}

}  // namespace accel
