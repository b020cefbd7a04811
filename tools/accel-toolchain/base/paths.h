// Paths as text; nothing here looks at the disk.
#pragma once

#include "base/text.h"

namespace accel {

string parent(View path, int levels = 1);
string base_name(View path);
// Whether `path` is `folder` or lies beneath it.
bool is_within(View path, View folder);

}  // namespace accel
