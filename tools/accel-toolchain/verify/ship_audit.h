// Whether a wheel is fit for other people's machines, by its own claims. Nothing here depends on the local torch.
#pragma once

#include "base/json.h"
#include "choose/full/wheel_labels.h"
#include "output/findings_text.h"
#include "verify/native_code.h"

namespace accel {

struct ShippedLibrary {
  NativeLibrary native;  // its path is from site-packages
  Paths run_path{};
  string processor{};
  Strings needed_versions{};
};

struct ShippedWheel {
  Target target;
  std::vector<ShippedLibrary> libraries{};
  Strings requirements{};     // the package_key of each that holds without an extra
  Strings torch_minors{};     // that those admit, the oldest first
  Strings named_in_python{};  // those of the needed libraries, which its code may load first

  [[nodiscard]] bool requires_package(const string& key) const { return has(requirements, key); }
};

// What `release` must do to a wheel.
struct Repairs {
  Strings unbundled;  // the libraries of torch and of a vendor, which auditwheel must leave out
  Strings drivers;
  Strings requirements;
  std::map<Path, Paths> run_paths;  // to add, by library
};

struct ShipAudit {
  string name;
  WheelClaims claims{};
  Findings findings{};
  Repairs repairs{};
};

// The request's label stands for one that the wheels will be given.
std::vector<ShipAudit> audit_wheels(System& system, const Request& request, const Strings& names);

// The parts of an audit. Each adds to it.
void audit_claims(const ShippedWheel& wheel, const BuildRecord& claimed, ShipAudit& audit);
void audit_libraries(const ShippedWheel& wheel, ShipAudit& audit);
void audit_platform(const ShippedWheel& wheel, ShipAudit& audit);

// For a fault that `release` does not make. `by_hand` follows "Or".
Fix release_fix(const string& by_hand);

string audits_text(const std::vector<ShipAudit>& audits, const TextStyle& style);
Json audits_json(const std::vector<ShipAudit>& audits, const Platform& platform);

}  // namespace accel
