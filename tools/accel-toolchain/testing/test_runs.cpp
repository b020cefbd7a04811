#include "testing/test_runs.h"

#include "base/errors.h"
#include "choose/choose.h"
#include "testing/placement.h"

namespace accel {
namespace {

// GPUS n is a requirement like any other.
Capabilities capabilities_of(const CapabilityProbe& probe, const TestNeeds& needs) {
  Strings texts = needs.requirements;
  if (needs.gpus > 0) texts.push_back(format("gpus:{}+", {std::to_string(needs.gpus)}));
  return probe.parse(texts);
}

}  // namespace

optional<string> plan_test(CapabilityProbe& probe, const TestNeeds& needs) {
  Capabilities capabilities;
  try {
    capabilities = capabilities_of(probe, needs);
  } catch (const UsageError&) {
    // That test alone fails, with the message, when it runs.
    return {};
  }
  if (!needs_accelerator(capabilities)) return {};
  // Every folder's plan lists every kind, since CTest keeps the last file alone.
  probe.probe(probe.parse(accelerator_kinds(probe.machine().environment)));
  const Placement placement = place_test(capabilities, needs.gpus, probe.machine());
  if (placement.inventory == nullptr) return {};
  return resource_groups(placement, needs.percent);
}

TestStart prepare_test(CapabilityProbe& probe, const TestNeeds& needs) {
  Capabilities capabilities = capabilities_of(probe, needs);
  narrow_to_one_kind(capabilities);
  probe.probe(capabilities);
  const TestMachine& machine = probe.machine();
  const Placement placement = place_test(capabilities, needs.gpus, machine);
  const Inventory* inventory = placement.inventory;

  TestStart start;
  Capabilities lacking;
  for (const Capability& capability : capabilities) {
    // The test is about to be confined to devices that suit it.
    if (capability.is_about_each_device() && inventory != nullptr && has(capability.kinds, inventory->kind)) continue;
    if (const optional<string> reason = why_lacking(capability, machine)) {
      start.reasons.push_back(format("no {}: {}", {capability.text, *reason}));
      lacking.push_back(capability);
    }
  }
  if (lacking.empty() && inventory != nullptr) {
    start.environment =
        worker_environment(*inventory, usable_positions(placement, machine.environment), machine.environment);
  }
  // Last, since it may probe again and so move the inventories.
  for (const Capability& capability : lacking) start.is_required = start.is_required || probe.is_required(capability);
  return start;
}

}  // namespace accel
