// The build record: one line of text, stored in wheels and binaries. docs/wheels.md specifies it.
//   ACCEL_BUILD_RECORD:1;backend=cpu;flag.USE_X=ON;variant=+cpu;version=1.0+cpu;end
#pragma once

#include "base/pep440.h"
#include "model/plan.h"

namespace accel {

// Fields by name, those of later releases included. A project's build flag USE_X is the field flag.USE_X.
using BuildRecord = StringMap;

constexpr string_view record_marker = "ACCEL_BUILD_RECORD:";
constexpr Integer record_format = 1;

// The plan must have no error.
BuildRecord make_record(const Plan& plan);
// Adds a project's version and build flags. Unless the version is exact, the variant is put into it.
void add_project(BuildRecord& record, PackageVersion version, bool is_exact, const StringMap& flags);
string record_text(const BuildRecord& record);
// From the bytes after the marker. Empty if they are no record; otherwise "format" is its format's number.
BuildRecord parse_record(string_view text);
bool is_of_later_format(const BuildRecord& record);

string version_header(const BuildRecord& record, const string& prefix);
// C that is also C++.
string record_source(const BuildRecord& record);
string python_version_file(const BuildRecord& record);

}  // namespace accel
