#include "decide/runtime.h"

#include "decide/architectures.h"

namespace accel {

string why_no_device(const Inventory& inventory) {
  string reason = fill("no {} device is visible", {inventory.kind});
  for (const Finding& finding : inventory.findings.all) {
    if (finding.code == "probe-failed") return fill("{}: {}", {reason, finding.message});
  }
  return inventory.hidden_by.empty() ? reason : fill("{} under {}", {reason, inventory.hidden_by});
}

void check_coverage(const Vendor& vendor, const Architectures& built, const string& release, const Inventory& inventory,
                    View owner, View fix, Findings& findings) {
  Words judged;
  const Version driver_api(inventory.api_version);
  for (const Device& device : inventory.devices) {
    if (built.all.empty() || device.architecture.empty() || has(judged, device.architecture)) continue;
    judged.push_back(device.architecture);
    const Coverage coverage = vendor.coverage(built, device.architecture);
    const string subject = fill("device {} ({})", {device.id, trim(fill("{} {}", {device.name, device.architecture}))});
    const string remedy = replace_all(fix, "{}", device.architecture);
    if (coverage == Coverage::none) {
      findings.error("no-code-for-device",
                     fill("{} has no code for {}, only for {}", {owner, subject, join(vendor.spellings(built))}),
                     remedy);
    } else if (coverage == Coverage::portable_code && driver_api.known() && driver_api.compare(Version(release)) < 0) {
      findings.error("ptx-newer-than-driver",
                     fill("{} has only PTX from {} {} for {}, and the driver reads PTX up to {}",
                          {owner, vendor.title, release, subject, driver_api.release()}),
                     "Update the driver. " + remedy);
    }
  }
}

void check_devices(const Request& request, const Facts& facts, Verdict& verdict) {
  const Inventory* inventory = inventory_of(facts.inventories, verdict.backend);
  if (verdict.vendor == nullptr || inventory == nullptr || verdict.release.empty()) return;
  const Vendor& vendor = *verdict.vendor;
  vendor.check_driver(verdict.release, *inventory, request.runtime ? Severity::error : Severity::warning,
                      verdict.findings);
  if (!request.runtime) return;
  if (inventory->devices.empty()) {
    verdict.findings.error("no-device", why_no_device(*inventory),
                           "Run this where a device is visible, or leave out --runtime to check for building alone.");
  }
  check_coverage(vendor, torch_architectures(facts.torch, vendor), verdict.release, *inventory,
                 "torch " + facts.torch.version, "Install a torch that is built for {}.", verdict.findings);
  if (verdict.build.toolkit == nullptr) return;
  check_coverage(vendor, verdict.build.architectures, verdict.build.toolkit->api_version, *inventory, "this build",
                 "Add {} to ACCEL_ARCH.", verdict.findings);
}

}  // namespace accel
