// What must be fetched for one entry of the store.
#pragma once

#include "model/store.h"
#include "vendors/registry.h"

namespace accel {

struct InstallRequest {
  string name;
  EntryName entry;
  string title;  // "CUDA 12.4", "cublas for CUDA 12.4"
  Recipe recipe;
};
using InstallRequests = std::vector<InstallRequest>;

// Throws a Failure for what no package manager has.
InstallRequest install_request_for(const string& entry_name);

}  // namespace accel
