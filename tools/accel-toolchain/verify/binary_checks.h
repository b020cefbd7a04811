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

// Adds the row and the findings for what the loader said.
void judge_loading(const Inspection& inspection, const LibraryRoles& roles, const Machine& machine,
                   Verification& result);
// For the libraries that it opens by name.
Findings check_first_use(const Inspection& inspection, const Machine& machine);
// `causes` are what is known against the target.
Comparison compare_import(const Inspection& inspection, const Findings& causes, const Snapshot& snapshot);

// That of the runtime which its binaries are for, as far as they show it.
optional<Version> release_needed(const Inspection& inspection, const BuildRecord& claimed, const LibraryRoles& roles,
                                 const Vendor& vendor, const Snapshot& snapshot);

optional<Comparison> compare_pin(const Target& target, const Snapshot& snapshot, bool will_load);
// For a target that was built with JAX's headers.
optional<Comparison> compare_ffi(const Target& target, const Snapshot& snapshot);
optional<Comparison> compare_tags(const Target& target, const Snapshot& snapshot);
Comparison compare_device_code(const Target& target, const LibraryRoles& roles, const Inventory& inventory,
                               const optional<Version>& release, const Snapshot& snapshot);

Findings check_claims(const Target& target, const BuildRecord& claimed, const LibraryRoles& roles);

// The codes that all come down to that.
bool means_another_torch(Code code);

// For a library that has a failure.
Finding explain_failure(const Target& target, const NativeLibrary& library, const Machine& machine);

}  // namespace accel
