// Where one vendor's compilers are, without running any. The vendor says where to look; the order is the same for all.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {

struct ListedCompilers {
  Paths compilers;
  std::vector<Installation> installations;  // one for each
};

// The pin that makes this vendor the backend, if any. `--toolkit` is one only where it holds the vendor's compiler.
optional<Setting> find_binding_pin(Probe& probe, const Vendor& vendor, const Request& request);

// One that the user has named in place of the toolkit's own.
optional<Compiler> find_clang(Probe& probe, const Vendor& vendor, const Request& request);

// Notes the pins and hints in the search. If there are too many compilers, it notes that, and lists none.
ListedCompilers list_compilers(Probe& probe, const Vendor& vendor, const Request& request, const Snapshot& snapshot,
                               ToolkitSearch& search);

}  // namespace accel
