// Finding one vendor's toolkits, by asking each of its compilers.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {

// Lists the vendor's compilers and inspects them side by side. The snapshot has Python and torch already.
ToolkitSearch search_toolkits(const System& system, const Vendor& vendor, const Request& request,
                              const Snapshot& snapshot);

// The vendor's toolkits as their files describe them, with none known to work. Unknown if a compiler must be asked.
Probed<ToolkitSearch> list_toolkits(const System& system, const Vendor& vendor, const Request& request,
                                    const Snapshot& snapshot);

std::vector<FlagFolder> find_flag_folders(Probe& probe, const Vendor& vendor, const Request& request);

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
