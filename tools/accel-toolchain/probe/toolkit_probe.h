// The steps that vendors' probes share.
#pragma once

#include "model/toolkit.h"
#include "model/torch.h"
#include "probe/probe.h"
#include "vendors/description.h"

namespace accel {

// What a compiler prints on both streams; absent, with the reason, if it fails.
Probed<string> read_banner(Probe& probe, const Command& command);
Absent banner_without_version(const Path& compiler, string_view banner);

// Sets the packager, and the folders to those that exist. Returns why not, if the runtime's header is in none.
optional<Absent> use_folders(Probe& probe, const Description& vendor, const Paths& include_dirs,
                             const Paths& library_dirs, Toolkit& toolkit);

// The entries of these lists, from CMake's variables and from the environment.
Paths listed_prefixes(const Platform& platform, const Request& request, const Strings& variables);

// As in /usr/lib/x86_64-linux-gnu.
string multiarch_folder(const Platform& platform);

}  // namespace accel
