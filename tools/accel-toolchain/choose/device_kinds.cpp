// The kinds of device, and what an inventory of one gives cause to say.
#include "choose/choose.h"

namespace accel {
namespace {

Fix cure_failure(const DeviceKind& kind, const ProbeFailure& failure) {
  if (failure.cause == ProbeFailure::Cause::cannot_count && kind.mask) {
    return set_variable_fix("List them", *kind.mask, "0,1");
  }
  if (kind.cure != nullptr) {
    if (optional<Fix> fix = kind.cure(failure)) return *fix;
  }
  return advice("Repair the driver. Building needs no device: name the targets with ACCEL_ARCH");
}

}  // namespace

Findings inventory_findings(const Inventory& inventory) {
  const DeviceKind kind = describe_kind(inventory.kind);
  Findings findings;
  for (const ProbeFailure& failure : inventory.failures) {
    findings.warn(Code::probe_failed, failure.message, cure_failure(kind, failure));
  }
  if (kind.remarks != nullptr) findings.add(kind.remarks(inventory));
  return findings;
}

}  // namespace accel
