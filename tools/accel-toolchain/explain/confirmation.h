// Holding one match against the machine.
#pragma once

#include "explain/diagnosis.h"

namespace accel {

// Nothing unless the machine bears it out.
optional<Diagnosis> confirm(const Match& match, const Matches& all, const Circumstances& circumstances);

// The same for the checks of a header and of a library.
optional<Diagnosis> confirm_missing_file(const Match& match, const Circumstances& circumstances);

// The machine's own finding with the first of these codes that it has.
optional<Diagnosis> known_finding(const Codes& codes, const Circumstances& circumstances);

// For a build that did without our settings, and that would work with them.
Fix exec_fix();

// Such as "CUDA 12.4 in /usr/local/cuda".
string toolkit_title(const Plan& plan);

}  // namespace accel
