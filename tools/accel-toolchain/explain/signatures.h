// The table of signatures: those of no vendor, with each vendor's own.
#pragma once

#include "extras/signature.h"

namespace accel {

// The more particular come first.
const std::vector<Signature>& signatures();

// For lines that report an error of any kind.
const Signature& any_error();

// docs/troubleshooting.md
string troubleshooting_page();

// What builds import without declaring it: the requirement, by the module's name.
const StringMap& build_tools_by_module();

}  // namespace accel
