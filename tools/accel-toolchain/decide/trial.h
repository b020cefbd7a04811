#pragma once

#include "decide/verdict.h"

namespace accel {

// Reduces a failed trial compile to its cause.
void explain_failed_compile(const Verdict& verdict, View output, View problem, Findings& findings);

}  // namespace accel
