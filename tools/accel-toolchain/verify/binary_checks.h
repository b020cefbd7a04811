// Holding a target's binaries and metadata against this machine, and against what its record or label claims.
#pragma once

#include "model/finding.h"
#include "verify/native_code.h"
#include "verify/verification.h"

namespace accel {

// Whether all that use torch keep to its stable ABI, and some do.
bool keeps_to_stable_abi(const LibraryRoles& roles);

// The device code of all that load, or would but for torch.
Architectures architectures_of(const LibraryRoles& roles, const Backend& backend);

Comparison compare_loading(const Inspection& inspection, const LibraryRoles& roles, const Snapshot& snapshot);
optional<Comparison> compare_pin(const Target& target, const Snapshot& snapshot, bool will_load);
optional<Comparison> compare_tags(const Target& target, const Snapshot& snapshot);
Comparison compare_device_code(const Target& target, const LibraryRoles& roles, const Backend& backend,
                               const Inventory& inventory);

Findings check_claims(const Target& target, const BuildRecord& claimed, const LibraryRoles& roles);

// The codes that all come down to that.
bool means_another_torch(Code code);

// For a library that has a failure.
Finding explain_failure(const Target& target, const NativeLibrary& library, const Snapshot& snapshot);

}  // namespace accel
