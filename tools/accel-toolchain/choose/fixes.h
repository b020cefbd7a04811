// The fixes that depend on the machine. The store comes first, since it works without root and changes nothing else.
#pragma once

#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

// Empty if the store cannot take them.
Fix store_fix(const Machine& machine, const string& what, const Strings& entries);
// The toolkit that torch wants, with the libraries that the request needs. Without torch, this release or a usual one.
Fix toolkit_fix(const Machine& machine, const Vendor& vendor, const optional<Version>& release = {});
// One in the project's range, which that one is not in.
Fix supported_toolkit_fix(const Machine& machine, const Vendor& vendor);
// Into the toolkit itself, by whatever installed that.
Fix parts_fix(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, const Strings& names);
Fix libraries_fix(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, const Strings& names);
Fix host_compiler_fix(const Machine& machine, const Toolkit& toolkit);

// The demanded framework for this vendor, and if it can be had for the first of its toolkits.
Fix other_build_fix(const Machine& machine, const Vendor& vendor);
// Ignoring the demand, unless the request needs it.
Fix without_demand_fix(const Machine& machine);

// Sets a variable of compiler flags to what is left without these words.
Fix drop_flags(const Machine& machine, const string& variable, const Strings& unwanted, string summary);

// What is installed goes unused while a pin names something else, so each remedy must undo that too.
void also_unpin(const Request& request, const Setting& pin, string_view how, Fix& fix);

// Chooses the build of each replacement, names this machine's own programs, and takes out or completes what an
// installer could not do as it stands.
void fit_fixes_to_machine(const Machine& machine, Findings& findings);
Fix fitted_to_machine(const Fix& fix, const Machine& machine);

// What the store must be given to end these findings. A new toolkit makes the other wishes void.
Strings entries_that_cure(const Findings& findings);

}  // namespace accel
