#include "decide/backend.h"

#include "decide/choose.h"

namespace accel {
namespace {

void check_against_torch(const Request& request, const Facts& facts, const VendorFacts& demanded, Findings& findings) {
  const Vendor* own = vendor_of(facts.torch);
  if (!facts.torch.found() || own == demanded.vendor) return;
  const string asker =
      request.backend.empty() ? fill("{}={}", {demanded.pin.source, demanded.pin.value}) : "the request";
  const bool has_toolkit = !demanded.search.toolkits.empty() && demanded.search.toolkits[0].usable();
  findings.error(
      "torch-backend-mismatch",
      fill("{} is for {}, but torch {} in {} is for {}",
           {asker, demanded.vendor->backend, facts.torch.version, facts.torch.path,
            own != nullptr            ? own->backend
            : facts.torch.xpu.empty() ? "cpu"
                                      : "xpu"}),
      fill("{}\nOr build without torch, with ACCEL_TORCH=none.",
           {demanded.vendor->torch_fix(has_toolkit ? demanded.search.toolkits[0].version : "", facts.installers)}));
}

void explain_cpu_torch(const Facts& facts, Findings& findings) {
  if (!facts.torch.xpu.empty()) {
    findings.error("backend-unsupported",
                   fill("torch {} is built for Intel's xpu, which is not supported", {facts.torch.version}),
                   "Build for the processor with ACCEL_BACKEND=cpu, or install another torch.");
    return;
  }
  for (const VendorFacts& vendor : facts.vendors) {
    for (const Toolkit& toolkit : vendor.search.toolkits) {
      if (!toolkit.usable()) continue;
      findings.warn("torch-cpu-only",
                    fill("torch {} is a CPU build, so {} {} in {} goes unused",
                         {facts.torch.version, vendor.vendor->title, toolkit.version, toolkit.root}),
                    fill("{}\nOr say that this is meant, with ACCEL_BACKEND=cpu.",
                         {vendor.vendor->torch_fix(toolkit.version, facts.installers)}));
      return;
    }
  }
}

const VendorFacts* vendor_by_machine(const Facts& facts, Findings& findings) {
  const VendorFacts* first = nullptr;
  const VendorFacts* first_with_device = nullptr;
  Words usable;
  Words with_device;
  for (const VendorFacts& vendor : facts.vendors) {
    if (!vendor.search.has_usable() && vendor.search.over_limit.empty()) continue;
    usable.push_back(vendor.vendor->backend);
    if (first == nullptr) first = &vendor;
    const Inventory* inventory = inventory_of(facts.inventories, vendor.vendor->backend);
    if (inventory == nullptr || inventory->devices.empty()) continue;
    with_device.push_back(vendor.vendor->backend);
    if (first_with_device == nullptr) first_with_device = &vendor;
  }
  const VendorFacts* chosen = first_with_device != nullptr ? first_with_device : first;
  if (chosen != nullptr && usable.size() > 1 && with_device.size() != 1) {
    findings.warn(
        "backend-ambiguous",
        fill("there is no torch, and toolkits for {} are usable; taking {}", {join(usable), chosen->vendor->backend}),
        fill("Say which is meant:\n  export ACCEL_BACKEND={}", {chosen->vendor->backend}));
  }
  // Falling back to the processor must not swallow the user's pointer to a toolkit.
  for (const VendorFacts& vendor : facts.vendors) {
    if (chosen != nullptr) break;
    for (const Lead& pin : vendor.search.pins) report_ignored_hint(vendor, pin, "", findings);
    for (const Lead& hint : vendor.search.hints) report_ignored_hint(vendor, hint, "", findings);
  }
  return chosen;
}

}  // namespace

const VendorFacts* demanded_vendor(const Request& request, const Facts& facts) {
  const Vendor* wanted = request.backend.empty() ? vendor_of(facts.torch) : vendor_named(request.backend);
  const VendorFacts* found = nullptr;
  const VendorFacts* first_pinned = nullptr;
  for (const VendorFacts& vendor : facts.vendors) {
    if (vendor.vendor == wanted) found = &vendor;
    if (vendor.pin && first_pinned == nullptr) first_pinned = &vendor;
  }
  const bool stands = !request.backend.empty() || first_pinned == nullptr || (found != nullptr && found->pin);
  return stands ? found : first_pinned;
}

const VendorFacts* choose_backend(const Request& request, const Facts& facts, Verdict& verdict) {
  const VendorFacts* chosen = demanded_vendor(request, facts);
  verdict.backend = "cpu";
  if (chosen != nullptr) {
    check_against_torch(request, facts, *chosen, verdict.findings);
  } else if (request.backend == "cpu") {
    return nullptr;
  } else if (request.toolkit) {
    Words compilers;
    for (const VendorFacts& vendor : facts.vendors) compilers.push_back(vendor.vendor->compiler);
    verdict.backend.clear();
    verdict.findings.error(
        "no-toolkit",
        fill("{}={} leads to none of {}", {request.toolkit.source, request.toolkit.value, join(compilers)}),
        "Name a toolkit's root or its compiler.");
  } else if (facts.torch.found()) {
    explain_cpu_torch(facts, verdict.findings);
    if (!facts.torch.xpu.empty() && !has(request.allowed_codes, "backend-unsupported")) verdict.backend.clear();
  } else {
    chosen = vendor_by_machine(facts, verdict.findings);
  }
  if (chosen != nullptr) {
    verdict.vendor = chosen->vendor;
    verdict.backend = chosen->vendor->backend;
  }
  return chosen;
}

}  // namespace accel
