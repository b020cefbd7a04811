// What must be fetched for one entry of the store.
#pragma once

#include "model/store.h"
#include "vendors/registry.h"

namespace accel {

struct Order {
  string name;
  EntryName entry;
  string title;  // "CUDA 12.4", "cublas for CUDA 12.4"
  Recipe recipe;
};
using Orders = std::vector<Order>;

// Throws a Failure for what no package manager has.
Order order_for(const string& entry_name);

}  // namespace accel
