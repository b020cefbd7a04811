// A plan for other programs: as JSON, as a shell's environment and as CMake's arguments.
#pragma once

#include "base/json.h"
#include "model/plan.h"

namespace accel {

StringMap exported_variables(const Plan& plan);
Strings cmake_arguments(const Plan& plan);

// An object with the "schema" that all of the helper's JSON has.
Json json_document();
Json findings_json(const Findings& findings, const Platform& platform);

Json verdict_json(const Plan& plan);
// All that a build is given.
Json settings_json(const Request& request, const Plan& plan);

// To be evaluated. For cmd it is a batch file, which is not read as typed lines are.
string variables_script(Shell shell, const EnvironmentChanges& changes);

// The environment with these variables set and marked.
StringMap with_exports(const Platform& platform, StringMap environment, const StringMap& exports);

// What turns one environment into the other.
EnvironmentChanges changes_between(const StringMap& present, const StringMap& wanted);

constexpr const char* set_mark = "_ACCEL_SET_";
constexpr const char* was_mark = "_ACCEL_WAS_";

// Options of the command line are exported too, as ACCEL_ variables. Those are the user's wishes for that build.
enum class MarkedOptions { stay, go };

// The environment as the user would have it without us. What they have changed since stays.
StringMap without_exports(const Platform& platform, StringMap environment, MarkedOptions options);

// To and from the variables that carry it.
StringMap exports_variables(const EarlierExports& exports);
optional<EarlierExports> exports_in(const StringMap& environment);

}  // namespace accel
