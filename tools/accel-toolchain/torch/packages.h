// Installed Python distributions, from their metadata.
#pragma once

#include "base/text.h"

namespace accel {

// Lower case with `_` between words, so that equal names compare equal. A requirement's version is cut off.
string package_key(View name);

// The .dist-info or .egg-info of each installed distribution, by package_key.
Table installed_packages(const Words& module_path);

string metadata_version(const string& metadata_folder);

}  // namespace accel
