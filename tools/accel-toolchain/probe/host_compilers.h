// The C++ compilers that a toolkit could hand its host code to.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {

optional<Setting> host_compiler_pin(const Vendor& vendor, const Request& request);

// The pinned one, else the one that the project would take.
HostCompilers find_preferred_host_compiler(Probe& probe, const Vendor& vendor, const Request& request);

// Adds the other installed ones.
void add_other_host_compilers(Probe& probe, const Vendor& vendor, const Request& request, const ToolkitSearch& search,
                              const Store& store, HostCompilers& compilers);

// The file version of the libstdc++ that a compiler links.
optional<Version> linked_cxx_library(Probe& probe, const HostCompiler& compiler);

// From a compiler's predefined macros:
//   #define __GNUC__ 12
//   #define __GNUC_MINOR__ 2
optional<CompilerIdentity> parse_compiler_macros(string_view macros);
// From `g++ -v`. Nothing for another compiler, which must be asked for its macros.
//   gcc version 12.2.0 (Debian 12.2.0-14)
optional<CompilerIdentity> parse_gcc_banner(string_view banner);

// conda's activation names one in the device compiler's flags.
optional<string> suggested_host_compiler(const Vendor& vendor, const Request& request);

// Its path stays as it is named.
HostCompiler identify_named_compiler(Probe& probe, const string& name);

}  // namespace accel
