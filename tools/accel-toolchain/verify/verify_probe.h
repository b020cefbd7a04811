// The part of verifying that looks at the machine.
#pragma once

#include "binaries/loader.h"
#include "verify/environment.h"
#include "verify/native_code.h"

namespace accel {

struct ImportRequest {
  string module;
  // Gives the causes in the output of a failure.
  std::function<Findings(string_view output)> explain;
};

// With no name, torch and each installed package that has code for it or for a GPU. An import goes with a single name.
EnvironmentVerification verify(System& system, const Request& request, const Strings& names,
                               const optional<ImportRequest>& import = {});

// What every target is loaded into.
struct Surroundings {
  Loader& loader;
  const Machine& machine;
  const InstalledSet& installed;
  ProcessImage without_torch{};
  ProcessImage with_torch{};
};

// All that its own bytes show.
NativeLibrary describe_library(const System& system, const Snapshot& snapshot, const Binary& binary);

bool is_torch_itself(const Target& target);
// Whether a library of it links torch or a vendor's runtime, or holds device code. Only headers are read.
bool has_accelerator_code(const System& system, const Target& target);

// The inspection has its target, and the import if one was tried.
void inspect_target(const Surroundings& around, Inspection& inspection);
// It has its libraries, too.
void load_package(const Surroundings& around, const ProcessImage& before, Inspection& inspection);

ImportTrial try_import(const System& system, const Snapshot& snapshot, const Target& target, const string& module);

}  // namespace accel
