#pragma once

#include "base/text.h"

namespace accel {

using Rows = std::vector<Strings>;

// Rows of cells as aligned, printable columns.
string columns_text(Rows rows, string_view indent);

}  // namespace accel
