// What the label of anyone's wheel says that it is for, and whether that suits a torch.
#pragma once

#include "model/demand.h"

namespace accel {

// Whatever it leaves out is unknown.
struct WheelClaims {
  optional<Backend> backend{};
  optional<Version> release{};
  optional<Version> torch{};
  bool takes_later_torches = false;
  optional<bool> cxx11_abi{};

  [[nodiscard]] bool covers(const optional<Version>& runtime) const {
    return !release || (runtime && runtime->compare(*release) == 0);
  }
};

// From a local version or a path:  cu128torch2.10  pt210cu128  cu.12.8.torch.2.11  cu121/torch2.1.0
WheelClaims read_claims(string_view given);

optional<string> why_unfit(const WheelClaims& claims, const Demand& torch);
// For one that fits. 0 is torch's own runtime, and a lower minor is nearer than a higher.
Integer distance_from(const WheelClaims& claims, const Demand& torch);

}  // namespace accel
