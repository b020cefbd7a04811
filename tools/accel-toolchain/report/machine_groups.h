// Comparing saved machines, by sorting them into groups of like ones.
#pragma once

#include "model/snapshot.h"
#include "output/findings_text.h"
#include "system/system.h"

namespace accel {

// Something in which machines can differ.
struct Trait {
  string name;
  string value;
  bool affects_running = true;  // one build may run on one machine and not on the other
};
using Traits = std::vector<Trait>;

struct Difference {
  Trait trait;
  string usual;  // the largest group's value
};

struct MachineGroup {
  Strings machines;
  Traits traits;
  std::vector<Difference> differences;  // from the largest group
};

struct MachineComparison {
  size_t machines = 0;
  std::vector<MachineGroup> groups;  // the largest first
  StringMap architectures;           // ACCEL_ARCH, by backend
  Strings backends_without_one_build;
  Strings unknown;     // the machines of which too little is known to say
  Strings unreadable;  // what is wrong with each file that could not be read

  [[nodiscard]] bool can_run_one_build() const;
};

// Keeps a few words of each machine, so that a whole cluster fits in memory.
class MachineSorter {
 public:
  void add(const string& name, const Snapshot& snapshot);
  [[nodiscard]] MachineComparison result() const;

 private:
  std::map<string, MachineGroup> groups_;  // by their traits
  std::map<string, Strings> architectures_;
  Strings unknown_;
};

// Each path is a file, or a folder whose .json files count. A machine goes by its file's name.
MachineComparison compare_files(System& system, const Paths& paths);

string comparison_text(const MachineComparison& comparison, const TextStyle& style);
Json comparison_json(const MachineComparison& comparison);

}  // namespace accel
