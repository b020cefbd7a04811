// The answer of `pick torch`.
#include <algorithm>

#include "choose/choose.h"
#include "choose/fixes.h"
#include "choose/full/further_checks.h"
#include "choose/full/torch_choice.h"
#include "vendors/needs.h"

namespace accel {
namespace {

// The driver here counts, unless the devices here are not the ones that are meant.
optional<TorchTarget> named_target(const Machine& machine, const Strings& words) {
  for (const Vendor& vendor : vendors()) {
    bool knows_all = !machine.request.backend || machine.request.backend == vendor.backend;
    for (const string& word : words) knows_all = knows_all && !vendor.architectures.parse_all({word}).empty();
    if (!knows_all) continue;
    TorchTarget target{vendor.backend, devices_named(vendor, words)};
    const Inventory* inventory = devices_of(machine.snapshot, vendor.backend);
    for (const Device& device : inventory != nullptr ? inventory->devices : Devices()) {
      const auto is_own = [&](const string& name) { return starts_with(name, device.architecture.value_or("")); };
      if (std::any_of(target.architectures.begin(), target.architectures.end(), is_own)) {
        target.inventory = inventory;
      }
    }
    return target;
  }
  return {};
}

// Devices that could not be listed must not pass for none.
void check_devices_are_known(const Snapshot& snapshot, const Backend& backend, Findings& findings) {
  const Inventory* inventory = devices_of(snapshot, backend);
  const bool is_unseen = inventory == nullptr || inventory->depth < Depth::driver;
  if (!is_unseen && !inventory->is_unknown()) return;
  Fix fix = is_unseen ? advice("Save the machine again, with report") : inventory_findings(*inventory).all[0].fix;
  const string reason = is_unseen ? "they were not looked at" : inventory->failures[0].message;
  findings.error(Code::answer_unknown, format("the {} devices are unknown: {}", {backend.name, reason}),
                 fix.or_else(advice("Name them with --arch, or take --backend cpu")));
}

TorchTarget target_for(const Machine& machine, Findings& findings) {
  const Snapshot& snapshot = machine.snapshot;
  const Request& request = machine.request;
  const Strings words = list_items(request.architectures ? request.architectures->value : "");
  if (request.backend && request.backend->is_cpu()) return {request.backend};
  if (!words.empty() && !(words.size() == 1 && means_native(words[0]))) {
    if (const optional<TorchTarget> named = named_target(machine, words)) return *named;
    findings.error(Code::arch_invalid, format("{} does not name one vendor's devices", {request.architectures->text()}),
                   advice("Write them as in " + join(vendors()[0].architecture_examples, ";")));
    return {};
  }
  TorchTarget target = visible_target(snapshot);
  if (request.backend && request.backend != target.backend) {
    target = {request.backend, {}, devices_of(snapshot, *request.backend)};
    if (target.inventory != nullptr) target.architectures = target.inventory->architectures();
  }
  // A vendor that comes earlier would have won.
  for (const Vendor& vendor : vendors()) {
    if (!request.backend && !findings.failed()) check_devices_are_known(snapshot, vendor.backend, findings);
    if (vendor.backend == target.backend) break;
  }
  if (target.backend) return target;
  // A torch for devices runs on the processor too, and a machine without any may build for others.
  return {snapshot.torch.is_known() ? demand_of(snapshot.torch)->backend : Backend::cpu()};
}

// Where another device is the one that rules every build out.
Fix hide_devices(const Machine& machine, const TorchTarget& target) {
  if (target.inventory == nullptr || machine.request.architectures) return {};
  for (const string& architecture : target.architectures) {
    if (!choose_torch(machine, {target.backend, {architecture}, target.inventory}, {}).build) continue;
    return mask_fix("Use only the devices of one kind", *target.inventory, {architecture});
  }
  return {};
}

void report_none_fits(const Machine& machine, TorchPick& pick) {
  const TorchTarget& target = pick.choice.target;
  const Vendor* vendor = vendor_for(target.backend);
  Fix fix = pick.choice.ways_out;
  if (vendor != nullptr && vendor->fixes.install_plugin != nullptr) {
    fix = advice(format("Install a torch for the processor, and then {}; check says which", {*vendor->torch.plugin}));
  } else if (vendor != nullptr) {
    fix.or_else(hide_devices(machine, target));
  }
  if (fix.remedies.empty()) fix = advice("Look for a later build on pytorch.org, or build torch from its source");
  if (vendor != nullptr) fix.or_else(advice("Do without the devices, with --backend cpu"));
  const string devices = target.architectures.empty() ? "here" : "on " + join(target.architectures);
  pick.findings.error(Code::no_torch_fits,
                      format("no torch for {} in the table of {} runs {}",
                             {runtime_title(*target.backend, {}), extras().torches.date, devices}),
                      fix);
}

void note_what_is_unchecked(const Machine& machine, TorchPick& pick) {
  const TorchTarget& target = pick.choice.target;
  Strings unchecked;
  for (const Device& device : target.inventory != nullptr ? target.inventory->devices : Devices()) {
    if (!device.architecture && !machine.request.architectures) add_once(unchecked, "the architecture of a device");
  }
  const Snapshot& snapshot = machine.snapshot;
  if (!snapshot.python.is_known()) unchecked.emplace_back("the version of Python");
  if (!snapshot.system.libc && snapshot.platform.system == "linux") unchecked.emplace_back("that of glibc");
  if (unchecked.empty()) return;
  pick.findings.warn(Code::answer_unknown, "this may not run, since these are not known: " + join(unchecked),
                     advice("Name what you can, with --arch and --python"));
}

}  // namespace

TorchPick pick_torch(const Machine& machine) {
  TorchPick pick;
  if (machine.snapshot.torch.is_unknown()) pick.findings = check_torch(machine);
  if (!pick.findings.failed()) pick.choice.target = target_for(machine, pick.findings);
  if (pick.findings.failed()) return pick;
  pick.choice = choose_torch(machine, pick.choice.target, {});
  if (!pick.choice.build && !pick.choice.keeps_installed) report_none_fits(machine, pick);
  if (!pick.choice.build) return pick;
  note_what_is_unchecked(machine, pick);
  // As a fix would be, it is made to suit this machine's installers.
  Fix fix = replacement_fix({});
  fix.remedies[0].replacement->is_chosen = true;
  fix.remedies[0].summary = replacing_summary(machine.snapshot, *pick.choice.build);
  fix.remedies[0].install = torch_install(machine, pick.choice);
  pick.fix = fitted_to_machine(fix, machine);
  return pick;
}

}  // namespace accel
