// What this machine has towards ending a failure to load.
#pragma once

#include "binaries/installed_set.h"
#include "binaries/loader.h"

namespace accel {

struct LeadSearch {
  const System& system;
  const Machine& machine;
  const InstalledSet& installed;
  const ProcessImage& torchs;  // which no fix may disturb

  // `finds_in_wheels` says of a name whether the package's Python would look for it in the vendor's wheels.
  void add_leads(const Distribution& package, const std::function<bool(const string&)>& finds_in_wheels,
                 LoadFailure& failure) const;
};

// That of the runtime which these libraries are for, if any of them tells.
optional<Integer> major_among(const Strings& sonames);

}  // namespace accel
