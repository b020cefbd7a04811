// The fixes that depend on the machine. The store comes first, since it works without root and changes nothing else.
#pragma once

#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

// The toolkit that torch wants, with the libraries that the request needs. Without torch, this release or a usual one.
Fix toolkit_fix(const Machine& machine, const Vendor& vendor, const optional<Version>& release = {});
// Into the toolkit itself, by whatever installed that.
Fix parts_fix(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, const Strings& names);
Fix libraries_fix(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, const Strings& names);
Fix host_compiler_fix(const Machine& machine, const Toolkit& toolkit);

// Sets a variable of compiler flags to what is left without these words.
Fix drop_flags(const Machine& machine, const string& variable, const Strings& unwanted, string summary);

// What is installed goes unused while a pin names something else, so each remedy must undo that too.
void also_unpin(const Request& request, const Setting& pin, string_view how, Fix& fix);

// Names this machine's own programs, and takes out or completes what apt or dnf could not do as it stands.
void fit_fixes_to_machine(const Installers& installers, Findings& findings);

// What the store must be given to end these findings. A new toolkit makes the other wishes void.
Strings entries_that_cure(const Findings& findings);

}  // namespace accel
