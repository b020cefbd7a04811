// The distributions that a Python has, and how they require each other.
#pragma once

#include "binaries/distribution.h"

namespace accel {

using Distributions = std::vector<const Distribution*>;

struct Required {
  Distributions installed;
  Strings unmet;
};

class InstalledSet {
 public:
  InstalledSet(const System& system, const Snapshot& snapshot);

  // By package_key.
  [[nodiscard]] const std::map<string, Distribution>& all() const { return all_; }
  [[nodiscard]] const Distribution* find(string_view name) const;
  [[nodiscard]] const Distribution* owner_of(const Path& library) const;
  // What it requires, and what those do with the extras that they are asked for. It stops at torch.
  [[nodiscard]] Required required_by(const Distribution& package) const;

 private:
  std::map<string, Distribution> all_;
  StringMap marker_variables_;
};

// Where pip would install; empty if that is not on its path.
Path first_site(const Python& python);

// Whether it is one of the wheels in which a vendor ships its runtime.
bool is_vendors_wheel(const Distribution& package);
bool has_vendors_name(string_view package);

}  // namespace accel
