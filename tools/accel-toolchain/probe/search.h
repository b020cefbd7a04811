// Finding one vendor's toolkits, by asking each of its compilers.
#pragma once

#include "probe/compiler_listing.h"

namespace accel {

// Lists the vendor's compilers and inspects them side by side. The snapshot has Python and torch already.
ToolkitSearch search_toolkits(const System& system, const Vendor& vendor, const Request& request,
                              const Snapshot& snapshot);

// The vendor's toolkits as their files describe them, with none known to work. Unknown if a compiler must be asked.
Probed<ToolkitSearch> list_toolkits(const System& system, const Vendor& vendor, const Request& request,
                                    const Snapshot& snapshot);

}  // namespace accel
