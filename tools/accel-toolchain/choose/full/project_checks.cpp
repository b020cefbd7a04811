// What a setup.py does that no setting can mend.
#include "choose/full/further_checks.h"

#include "vendors/registry.h"

namespace accel {

Findings check_setup_script(const Machine& machine, const Plan& plan) {
  const optional<SetupScript>& script = machine.snapshot.setup_script;
  Findings findings;
  if (!script || !plan.build || vendor_of(plan.torch) != vendor_for(plan.backend)) return findings;

  const Inventory* inventory = inventory_of(machine.snapshot.inventories, plan.backend->name);
  if (script->needs_device && inventory != nullptr && inventory->devices.empty()) {
    findings.warn(Code::project_needs_device,
                  format("{} asks torch whether a GPU is present, and none is, so it may build for the processor alone",
                         {script->path}),
                  advice("Build where a GPU is visible, or make that test look at the toolkit instead"));
  }
  const optional<Integer>& wanted = plan.torch->requirements.cxx_standard;
  if (script->cxx_standard && script->cxx_standard < wanted) {
    findings.warn(Code::standard_too_old,
                  format("{} passes -std=c++{}, but the headers of torch {} need C++{}",
                         {script->path, std::to_string(*script->cxx_standard), plan.torch->version.text,
                          std::to_string(*wanted)}),
                  advice("Take that flag out, so that torch adds its own").or_else(advice("Use an older torch")));
  }
  return findings;
}

}  // namespace accel
