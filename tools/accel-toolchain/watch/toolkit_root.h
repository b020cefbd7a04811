// One root in the vendor's usual layout, of links to all the wheels and packages that a toolkit is made of.
#pragma once

#include "model/plan.h"
#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {

// Whether its parts can be merged.
bool can_be_merged(const Request& request, const Plan& plan);

// Whether its own root lacks that layout, so that builds must be given the merged one.
bool needs_merged_root(const Request& request, const Plan& plan);

// A folder in the plan's tree, which is another for other parts.
Path folder_for_root(const Plan& plan, string_view purpose);

// Makes the settings name this root in place of the toolkit's own.
void move_settings_to(const Request& request, const Path& root, Plan& plan);

// The compiler is at libexec/<its name>, from where it takes this root for its own. bin has all but the compiler.
void write_merged_root(System& system, const Plan& plan, const Path& root);

// For exports without a launcher. Only the settings change, if the machine is a saved one.
void use_merged_root(System& system, const Request& request, Plan& plan, bool is_live);

// By paths beneath include and lib64.
StringMap links_to_library(Probe probe, const Vendor& vendor, const Library& library);
void write_links(System& system, const Path& folder, const StringMap& links);

}  // namespace accel
