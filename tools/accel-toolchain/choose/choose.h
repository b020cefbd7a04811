// Request and Snapshot to Plan. The code in this folder touches no file, variable or process.
#pragma once

#include "model/plan.h"
#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

Plan choose(const Machine& whole);

// Its steps, each in a file of its own.

// Nothing if none can be named.
optional<Backend> choose_backend(const Machine& machine, Findings& findings);

// Sets the plan's build, and adds the vendor's candidates.
void choose_toolkit(const Machine& machine, const VendorSnapshot& own, Plan& plan);

// Adds the candidates of a vendor that is not the backend.
void list_unchosen(const VendorSnapshot& own, Plan& plan);

// For a hint or pin that leads to nothing usable.
void report_stale_hint(const VendorSnapshot& own, const Hint& hint, Findings& findings);

Findings check_torch(const Machine& machine);
void check_python_headers(const Snapshot& snapshot, Findings& findings);

// For a build for this vendor.
Findings check_plugin(const Machine& machine, const Vendor& vendor);

// What a build folder remembers of its compilers and its torch, by the names of its cache variables.
StringMap settled_choice(const Plan& plan);

Findings check_configuration(const Machine& machine, const Plan& plan, const BuildSettings& settings,
                             const optional<string>& variant);

Findings inventory_findings(const Inventory& inventory);

}  // namespace accel
