// The folder that `generate` writes, and that `record` builds on.
#pragma once

#include "model/plan.h"
#include "model/request.h"
#include "record/build_record.h"
#include "system/system.h"

namespace accel {

// The plan's links and wrappers, if it has any.
void write_tree(System& system, const Request& request, const BuildSettings& settings);
// accel/version.h and the record.
void write_version_files(System& system, const Path& folder, const Plan& plan);
// Throws a Failure if there is none.
BuildRecord read_generated_record(const System& system, const Path& folder);

// Unless the file is there. Throws a Failure if the compiler fails.
void make_stub_library(System& system, const StubLibrary& stub);

}  // namespace accel
