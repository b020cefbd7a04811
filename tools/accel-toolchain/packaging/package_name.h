// PyPI takes no local version, so there the variant goes into the name.
#pragma once

#include "model/plan.h"
#include "model/request.h"

namespace accel {

// Throws a UsageError unless the text is a package's name.
string require_package_name(string_view text);
// The plan must have no error.
string variant_package_name(const string& name, const Request& request, const Plan& plan);

}  // namespace accel
