// Finding one vendor's toolkits, by asking each of its compilers.
#pragma once

#include "probe/compiler_listing.h"

namespace accel {

// What the compilers say of themselves does not depend on torch, so they can be asked while Python starts.
// The snapshot has the torch that is expected.
ListedCompilers inspect_ahead(const System& system, const Vendor& vendor, const Request& request,
                              const Snapshot& expected);

// Lists the vendor's compilers and inspects the new ones side by side. The snapshot has Python and torch already.
ToolkitSearch search_toolkits(const System& system, const Vendor& vendor, const Request& request,
                              const Snapshot& snapshot, const ListedCompilers& ahead);

// The search spares the toolkits that are unlikely to win this question.
void ask_for_all_architectures(const System& system, const Vendor& vendor, ToolkitSearch& search);

// The vendor's toolkits as their files describe them, with none known to work. Unknown if a compiler must be asked.
Probed<ToolkitSearch> list_toolkits(const System& system, const Vendor& vendor, const Request& request,
                                    const Snapshot& snapshot);

}  // namespace accel
