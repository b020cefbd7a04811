// The commands by which this machine's package managers can fill an entry. They do all the downloading, solving and
// hashing, so mirrors, proxies and certificates work as the user has set them up.
#pragma once

#include "base/full/requirement.h"
#include "model/snapshot.h"
#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {

// What must be fetched for one entry of the store.
struct InstallRequest {
  string name;
  EntryName entry;
  string title;  // "CUDA 12.4", "cublas for CUDA 12.4"
  Recipe recipe;
  Strings installer_options{};  // the indexes that the user's own command names

  [[nodiscard]] bool is_build_tool() const { return entry.backend.name == "python"; }
};
using InstallRequests = std::vector<InstallRequest>;

// Throws a Failure for what no package manager has.
InstallRequest install_request_for(const string& entry_name);

// One Python package, without what it requires. Its scripts name the interpreter, so the entry is for that alone.
InstallRequest build_tool_request(const Requirement& requirement, const Path& interpreter, const Python& python);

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
