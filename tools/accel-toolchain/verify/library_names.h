// What the name of a needed library says.
#pragma once

#include "vendors/registry.h"

namespace accel {

bool is_torch_library(string_view name);

// The vendor whose runtime, driver or other known library it is.
const Vendor* vendor_of_library(string_view name);

// For a library that every toolkit of its vendor has, as opposed to one that is installed apart.
bool is_toolkit_library(string_view name);

// 12 for libcudart.so.12, and for a bundled libcudart-1a2b.so.12.
optional<Integer> runtime_major(const Vendor& vendor, const Strings& names);

}  // namespace accel
