// Paths as text, with `/` between their parts on every system, as CMake has them. Nothing here looks at the disk.
// std::filesystem::path would follow the running system, and a saved snapshot may come from another.
#pragma once

#include "base/text.h"

namespace accel {

using Path = string;
using Paths = Strings;

// "C:", which stands for the top folder of that drive.
bool is_drive(string_view path);
Path parent(string_view path, int levels = 1);
string base_name(string_view path);
// Whether `path` is `folder` or lies beneath it.
bool is_within(string_view path, string_view folder);
// Whether a file's name fits a pattern with `*` and ranges such as `[0-9]`. No wildcard fits a leading dot.
bool matches_wildcards(string_view name, string_view pattern);

}  // namespace accel
