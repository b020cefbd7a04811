// What a choice will rest on. The probes ask these, so that they look at that and nothing else.
#pragma once

#include "model/snapshot.h"
#include "vendors/registry.h"

namespace accel {

// The vendor that the request, a pin or torch settles on before any toolkit is known; null if they settle none.
const VendorSnapshot* demanded_vendor(const Request& request, const Snapshot& snapshot);
const VendorSnapshot* snapshot_of(const Snapshot& snapshot, const Backend& backend);
const Toolkit* first_usable(const Probed<ToolkitSearch>& search);
bool is_partly_unknown(const Probed<ToolkitSearch>& search);

// For going on after the error that says so. A Python that did not answer is part of that error.
Snapshot without_unknown_torch(Snapshot snapshot);

// The release that a toolkit of this vendor must be of.
optional<Version> named_release(const Request& request, const Vendor& vendor);

// Those that a toolkit of this vendor must have.
Strings required_libraries(const Vendor& vendor, const Request& request, const Probed<Torch>& torch);
// The same, and those that its second compiler cannot do without.
Strings required_libraries(const Vendor& vendor, const Request& request, const Probed<Torch>& torch,
                           const Toolkit& toolkit);
// Those that some builds with this torch need, and others do not.
Strings libraries_that_torch_uses(const Vendor& vendor, const Request& request, const Probed<Torch>& torch);
// Both kinds, the optional ones, and the ones that the build settings name.
Strings libraries_to_look_for(const Vendor& vendor, const Request& request, const Probed<Torch>& torch);
optional<Setting> named_library_file(const Request& request, const string& name);

// Whether some toolkit cannot use the preferred one, which is not pinned.
bool needs_other_host_compilers(const VendorSnapshot& vendor, const Probed<Torch>& torch);
// Whether the kernel's files will not do.
bool needs_device_tools(const Request& request, const Vendor& vendor);

}  // namespace accel
