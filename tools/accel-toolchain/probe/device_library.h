// Asking a driver's or loader's own library. Those can hang or crash, so a child process of the helper loads them.
#pragma once

#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {

struct LibraryAnswer {
  bool is_loaded = false;
  optional<Version> api_version;
  Devices devices;
  optional<ProbeFailure> failure;  // its message is worded to follow the library's name
};

enum class LibraryOutcome { absent, silent, refused, listed };

// Fills in the devices and the API version. `silent` and `refused` come with a failure.
LibraryOutcome ask_library(Probe& probe, Inventory& inventory, const StringMap& environment_changes = {});

// What the child prints: a marker, since libraries print too, and then
//   loaded 12.4
//   gpu Model%201 8.0 GPU-1234 81920
string library_answer_text(const LibraryAnswer& answer);
LibraryAnswer parse_library_answer(string_view text);

// For the child's side. The functions are declared by their use, so that no SDK is needed to build.
struct SharedLibrary {
  static constexpr unsigned most_devices = 256;

  const System& system;
  const char* file;
  const char* file_on_windows = "";

  // The arguments' types make the function's signature. A missing function gives `missing`.
  template <class Result, class... Arguments>
  Result call(Result missing, const char* name, Arguments... arguments) const {
    const auto function = reinterpret_cast<Result (*)(Arguments...)>(
        system.library_function(system.platform().system == "windows" ? file_on_windows : file, name));
    return function == nullptr ? missing : function(arguments...);
  }
};

}  // namespace accel
