// Variant labels, written in each style and read back from any.
#pragma once

#include "base/pep440.h"
#include "model/plan.h"

namespace accel {

// In the default style, without its plus:  cu128
string plain_variant(const Backend& backend, const optional<Version>& release);

bool style_needs_torch(const Request& request);

// Nothing if the plan has too little to name, which another of its findings explains.
optional<string> name_variant(const Request& request, const Plan& plan, Findings& findings);

// What a label says. Whatever its style leaves out is unknown.
struct VariantLabel {
  Backend backend;
  optional<Version> release;
  optional<Version> torch;
  optional<bool> cxx11_abi;
  size_t length = 0;  // of the label within the text that it was read from
};

// From the local part of a version, without its `+`:  cu121.gabc  torch2.4rocm6.1  cu12torch2.4cxx11abiFALSE
optional<VariantLabel> parse_variant_label(string_view local);

// Puts the variant first in the local part, in place of one that is there.
PackageVersion with_variant(PackageVersion version, string_view variant);
// Whether the version carries a variant, and it is not this one.
bool names_another_variant(const PackageVersion& version, string_view variant);

}  // namespace accel
