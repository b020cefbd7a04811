// Why a package manager failed, from the end of what it printed.
#pragma once

#include "system/system.h"

namespace accel {

enum class FailureCause { disk_full, certificate, no_network, not_on_offer, other };

// `free_bytes` are those that were left for the store.
FailureCause cause_of(string_view output, optional<Integer> free_bytes);
// The cause and what to do about it, worded to follow "since".
string explain_failure(FailureCause cause, const ProcessResult& result, const Path& store, const Strings& packages);

}  // namespace accel
