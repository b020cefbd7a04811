// Putting what a verdict lacks into the store. All that is said on the way goes to stderr.
#pragma once

#include "base/json.h"
#include "install/routes.h"
#include "model/plan.h"
#include "model/request.h"
#include "model/snapshot.h"
#include "system/system.h"

namespace accel {

// Installs these entries, then whatever the verdict turns out to lack once they are there, and leaves the machine
// probed anew. An entry that is there and works is left alone. Returns those that were fetched, or throws a Failure.
Strings install_entries(System& system, Machine& machine, const Strings& names);

// The same for these alone, and the machine stays as it is.
Strings fetch_entries(System& system, const Machine& machine, const InstallRequests& requests);

struct PlannedInstall {
  string announcement;
  std::vector<Strings> commands;
};
// What install_entries would start with. Nothing is changed.
PlannedInstall plan_install(System& system, const Machine& machine, const Strings& names);

// Nothing if the folder holds what is wanted, and that works. Throws an Unanswered if that cannot be told.
optional<string> fault_in_entry(const System& system, const InstallRequest& wanted, const Path& folder);

enum class FailureCause { disk_full, certificate, no_network, not_on_offer, other };

// `free_bytes` are those that were left for the store.
FailureCause cause_of(string_view output, optional<Integer> free_bytes);
// The cause and what to do about it, worded to follow "since".
string explain_failure(FailureCause cause, const ProcessResult& result, const Path& store, const Strings& packages);

// {"store": "/home/me/.local/share/accel-toolchain", "entries": [{"name", "path", "bytes", "source"}],
//  "unfinished": [{"path", "bytes"}]}
// Throws a Failure for a store that cannot be used.
Json store_listing(const System& system, const Request& request);
string listing_text(const Json& listing);

// "all" stands for every entry. Throws a Failure, before anything is removed, for a name that is none.
void remove_entries(System& system, const Request& request, const Strings& names);

}  // namespace accel
