// Processor features, which LLVM and the kernel name differently.
#pragma once

#include "base/text.h"

namespace accel {

bool is_processor_feature(string_view name);
// What the kernel's flags lack of a feature; nothing if it is there.
optional<string> lacking_feature(string_view name, const Strings& flags);

}  // namespace accel
