// The steps that vendors' probes share, and the search for a toolkit's libraries.
#pragma once

#include "model/snapshot.h"
#include "model/toolkit.h"
#include "model/torch.h"
#include "probe/probe.h"
#include "vendors/description.h"
#include "vendors/registry.h"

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

// In a folder of the store, whether or not that is a whole entry yet.
optional<Library> library_in_entry(Probe& probe, const Vendor& vendor, const KnownLibrary& known, const Path& entry);

// Those whose files torch's environment has, with or without their headers.
Strings libraries_beside_torch(Probe& probe, const Vendor& vendor, const Probed<Torch>& torch);
// Those that the request or torch needs or asks about, and that are there with their headers.
void add_libraries(Probe& probe, const Vendor& vendor, const Request& request, const Snapshot& snapshot,
                   Toolkit& toolkit);

// Nothing unless the build is for another processor than this file. Worded to follow the file's name.
optional<string> wrong_processor(Probe& probe, const Request& request, const Path& file);

// Nothing unless the library shows that it is for another major of the runtime. Worded likewise.
optional<string> wrong_major(Probe& probe, const Vendor& vendor, const Toolkit& toolkit, const Library& library);

}  // namespace accel
