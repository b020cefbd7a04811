// The commands by which this machine's package managers can fill an entry. They do all the downloading, solving and
// hashing, so mirrors, proxies and certificates work as the user has set them up.
#pragma once

#include "install/install_request.h"
#include "model/snapshot.h"
#include "probe/probe.h"

namespace accel {

// The entry that holds the conda installer for a machine that has none.
constexpr const char* rattler_entry = "py-rattler";

struct Route {
  string source;  // "conda-forge, by micromamba"
  Strings packages;
  Command command;
  optional<Command> fetch_rattler{};  // to run first, unless the store has that
};
using Routes = std::vector<Route>;

// The best first. Throws a Failure if there is none.
Routes routes_for(System& system, const Snapshot& snapshot, const InstallRequest& wanted);

}  // namespace accel
