// Which of a vendor's toolkits wins, and why the others lose.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"

namespace accel {

// Sets the plan's build, and adds the vendor's candidates.
void choose_toolkit(const Machine& machine, const VendorSnapshot& own, Plan& plan);

// Adds the candidates of a vendor that is not the backend.
void list_unchosen(const VendorSnapshot& own, Plan& plan);

// For a hint or pin that leads to nothing usable.
void report_stale_hint(const VendorSnapshot& own, const Hint& hint, Findings& findings);

}  // namespace accel
