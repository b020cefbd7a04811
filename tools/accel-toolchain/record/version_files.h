// The files that carry a build record into a project.
#pragma once

#include "record/build_record.h"

namespace accel {

string version_header(const BuildRecord& record, const string& prefix);
// C that is also C++.
string record_source(const BuildRecord& record);
string python_version_file(const BuildRecord& record);

}  // namespace accel
