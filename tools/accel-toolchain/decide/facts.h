// Everything that a decision may rest on. The code in this folder touches no file, variable or process.
#pragma once

#include "devices/device.h"
#include "vendors/host_compilers.h"

namespace accel {

// A folder in a compiler flag that holds some toolkit's runtime.
struct FlagLead {
  string variable;
  string folder;
  string real_folder;  // where the file in it really is
};

struct VendorFacts {
  const Vendor* vendor = nullptr;
  Given pin;  // makes it the backend
  Search search;
  HostCompilers host_compilers;
  std::vector<FlagLead> flag_leads;
};

struct Facts {
  string machine;
  string system;
  Python python;
  Torch torch;
  Torch torch_outside_isolation;
  Installers installers;
  std::vector<VendorFacts> vendors;  // all of them; those that were not searched have no toolkits
  Inventories inventories;
};

// The variables whose flags can lead a build to another toolkit.
inline Words flag_variables() { return split("CXXFLAGS CPPFLAGS LDFLAGS NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS"); }

}  // namespace accel
