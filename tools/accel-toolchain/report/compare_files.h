// Comparing saved machines: reading their files, and the result for people and as JSON.
#pragma once

#include "output/findings_text.h"
#include "report/machine_groups.h"
#include "system/system.h"

namespace accel {

// Each path is a file, or a folder whose .json files count. A machine goes by its file's name.
MachineComparison compare_files(System& system, const Paths& paths);

string comparison_text(const MachineComparison& comparison, const TextStyle& style);
Json comparison_json(const MachineComparison& comparison);

}  // namespace accel
