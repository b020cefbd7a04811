// The build record: one line of text, stored in wheels and binaries. docs/wheels.md specifies it.
#pragma once

#include "decide/verdict.h"

namespace accel {

// Fields by name. A project's build flag USE_X is the field flag.USE_X.
using BuildRecord = Table;

constexpr View record_marker = "ACCEL_BUILD_RECORD:";
constexpr long record_format = 1;

BuildRecord make_record(const Facts& facts, const Verdict& verdict);
string record_text(const BuildRecord& record);

// From the bytes after the marker. Empty if they are no record; otherwise "format" is its format's number.
BuildRecord parse_record(View text);

// The fields flag.*, without that prefix.
Table record_flags(const BuildRecord& record);

}  // namespace accel
