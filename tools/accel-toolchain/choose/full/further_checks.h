// The findings for what no configure looks at: running, loading and a trial compile.
#pragma once

#include "extras/extras.h"
#include "model/finding.h"
#include "model/plan.h"
#include "model/snapshot.h"
#include "vendors/registry.h"
#include "vendors/rules.h"

namespace accel {

// For --runtime: the driver, and that torch and the build have code for every device.
Findings check_runtime(const Machine& machine, const Plan& plan);

struct DeviceCode {
  string owner;  // "torch 2.5.1", "this build"
  Architectures architectures;
  optional<Version> release;  // of the compiler that made its portable code
  string remedy;              // with {} for an architecture that it lacks
  Fix cure{};                 // which comes before that
};

// Leaves only the devices with these architectures visible. Empty where their kind has no mask.
Fix mask_fix(const string& summary, const Inventory& inventory, const Strings& architectures);

Findings check_coverage(const Vendor& vendor, const DeviceCode& code, const Inventory& inventory);

// Those findings for the demanded framework alone.
Findings check_demand_runs(const Machine& machine, const Plan& plan, const Inventory& inventory);

// These three are the registry's.
bool choose_replacement(const Machine& machine, Remedy& remedy);
void move_to_new_environment(const Machine& machine, Remedy& remedy);
void cure_old_driver(const Machine& machine, const Plan& plan, Finding& finding);
// Empty unless the devices allow it.
Fix stand_in_driver_fix(const Machine& machine, const Vendor& vendor, const Version& release,
                        const Inventory& inventory);

Findings check_frameworks(const Machine& machine);

// Such as "libx.so needs liby.so.1, which is not found".
string failure_text(const LoadFailure& failure);

// For a failure with missing libraries.
Fix missing_libraries_fix(const Machine& machine, const LoadFailure& failure);
// For a program that cannot start without this one.
Fix tools_library_fix(const Installers& installers, const string& soname);
// For a failure that has a refusal.
Fix refusal_fix(const Machine& machine, const LoadFailure& failure);
// Each is a name with its version.
Fix reinstall_fix(const Installers& installers, const Strings& packages);

Findings check_health(const Machine& machine);

// The plan must have a build.
TrialCompile plan_trial(const Machine& machine, const Plan& plan);

// For what the project has ended up with.
Findings check_departures(const Machine& machine, Plan& plan);

Findings check_exports(const Request& request, const Plan& plan);
Findings check_isolation(const Machine& machine);
Findings check_clang(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit);

// Returns its folder.
Path add_processor_package(const Torch& torch, BuildSettings& settings);

// `settings` has its tree's folder, and the toolkit's own settings.
void add_launcher_settings(const Machine& machine, const Plan& plan, BuildSettings& settings, Findings& findings);

string why_no_device(const Inventory& inventory);

}  // namespace accel
