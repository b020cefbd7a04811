// The C and Python files that say what a build was made with. None holds a path or a time.
#pragma once

#include "decide/build_record.h"

namespace accel {

// Macros that start with `prefix`; with a package version in the record, that too.
string version_header(const BuildRecord& record, const string& prefix);
// C or C++ that puts the record into a binary.
string record_source(const BuildRecord& record);
string python_version_file(const BuildRecord& record);

}  // namespace accel
