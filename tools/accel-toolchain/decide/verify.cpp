#include "decide/verify.h"

#include "decide/architectures.h"
#include "decide/runtime.h"
#include "decide/variant.h"

namespace accel {
namespace {

constexpr View rebuild =
    "Install the build that matches this torch, or rebuild it here:\n  pip install --no-build-isolation "
    "--force-reinstall --no-deps .";

struct Comparer {
  const Target& target;
  const Request& request;
  const Facts& facts;
  Verification& result;

  [[nodiscard]] const string& built(const string& field) const { return get(result.built_with, field); }

  void compare(View item, const string& ours, const string& installed, Severity severity, View code) const {
    Findings findings;
    if (!ours.empty() && !installed.empty() && !code.empty()) {
      findings.add(severity, code,
                   fill("{} was built with {} {}, but torch {} here has {}",
                        {target.name, item, ours, facts.torch.version, installed}),
                   rebuild);
    }
    result.add_row(item, ours, installed, findings, request);
  }

  void compare_toolkit(const Vendor& vendor) const {
    // A record has HIP's own version to hold against torch's; a label has only the release.
    const bool by_api = !built("toolkit_api").empty() && !vendor.torch_api_version(facts.torch).empty();
    const Version ours(built(by_api ? "toolkit_api" : "toolkit"));
    const Version theirs(by_api ? vendor.torch_api_version(facts.torch) : vendor.torch_release(facts.torch));
    const bool other_major = ours.major != theirs.major;
    const bool other_minor = ours.minor >= 0 && ours.minor != theirs.minor;
    compare(by_api ? vendor.language : vendor.title, ours.release(), theirs.release(),
            other_major || request.strict ? Severity::error : Severity::warning,
            other_major   ? "toolkit-major-mismatch"
            : other_minor ? "toolkit-minor-mismatch"
                          : "");
  }

  void compare_with_torch() const {
    const Torch& torch = facts.torch;
    const Vendor* own = vendor_of(torch);
    const string backend = own != nullptr ? own->backend : !torch.found() ? "" : torch.xpu.empty() ? "cpu" : "xpu";
    // A CPU build made against this very kind of torch fits it.
    const bool fits = built("backend") == backend || (built("backend") == "cpu" && built("torch_backend") == backend);
    compare("backend", built("backend"), backend, Severity::error, fits ? "" : "torch-backend-mismatch");
    if (const Vendor* vendor = vendor_named(built("backend"))) {
      if (vendor == own || !torch.found()) compare_toolkit(*vendor);
    }
    if (!torch.problem.empty() || (!torch.found() && !built("torch").empty())) {
      Findings findings;
      findings.error(
          torch.problem.empty() ? "torch-missing" : "torch-unreadable",
          either(torch.problem,
                 fill("{} was built with torch {}, and none is installed", {target.name, built("torch")})),
          fill("Install it:\n  {} install {}",
               {facts.installers.pip,
                built("torch").empty() ? "torch" : fill("'torch=={}.*'", {Version(built("torch")).release()})}));
      result.add_row("torch", built("torch"), "", findings, request);
      return;
    }
    const bool same_torch = Version(built("torch")).release() == Version(torch.version).release();
    compare("torch", built("torch"), torch.version, Severity::error, same_torch ? "" : "torch-version-mismatch");
    compare("C++11 ABI", built("cxx11_abi"), torch.cxx11_abi, Severity::error,
            built("cxx11_abi") == torch.cxx11_abi ? "" : "abi-mismatch");
  }

  void compare_with_devices(const Vendor& vendor, const Inventory& inventory) const {
    result.findings.add(inventory.findings);
    const string release = Version(either(built("toolkit_api"), built("toolkit"))).release();
    if (!inventory.driver.empty() || !inventory.api_version.empty()) {
      Findings findings;
      // Without a device this is a build machine, whose driver does not count.
      vendor.check_driver(release, inventory, inventory.devices.empty() ? Severity::warning : Severity::error,
                          findings);
      result.add_row("driver", fill("{} {}", {vendor.title, built("toolkit")}),
                     either(inventory.driver, inventory.api_version), findings, request);
    }
    if (inventory.devices.empty()) return;
    const Architectures architectures = read_architectures(vendor, list_items(built("architectures")));
    Words present;
    for (const Device& device : inventory.devices) add_once(present, device.architecture);
    Findings findings;
    check_coverage(vendor, architectures, release, inventory, target.name, "Rebuild it with {} in ACCEL_ARCH.",
                   findings);
    result.add_row("devices", built("architectures"), join(present), findings, request);
  }
};

}  // namespace

void Verification::add_row(View item, View built, View installed, Findings row_findings, const Request& request) {
  row_findings.allow(request.allowed_codes);
  const bool unknown = row_findings.all.empty() && (built.empty() || installed.empty());
  rows.push_back({string(item), string(built), string(installed), string(unknown ? "unknown" : row_findings.status())});
  findings.add(row_findings);
}

BuildRecord built_with(const Target& target) {
  if (!target.record.empty()) return target.record;
  const Variant variant = read_variant(after(target.version, "+"));
  if (variant.backend.empty()) return {};
  return {{"backend", variant.backend},
          {"toolkit", variant.release.release()},
          {"torch", variant.torch.text()},
          {"cxx11_abi", variant.cxx11_abi},
          {"version", target.version}};
}

Verification verify(const Target& target, const Request& request, const Facts& facts) {
  Verification result;
  result.built_with = built_with(target);
  if (!target.problem.empty()) {
    result.findings.error("target-unreadable", target.problem,
                          "Name an installed package, a whole wheel file or a shared library.");
  } else if (number(get(target.record, "format")) > record_format) {
    result.findings.error("target-unreadable",
                          fill("the build record of {} has format {}, which is newer than this program",
                               {target.name, get(target.record, "format")}),
                          "Upgrade accel-toolchain.");
  } else if (result.built_with.empty()) {
    result.findings.error(
        "target-unreadable",
        fill("{} has no build record{}",
             {target.name,
              target.version.empty() ? "" : fill(", and its version {} has no variant label", {target.version})}),
        "Build it with accel_version_header(), or give its version a variant.");
  } else {
    result.source = target.record.empty() ? "label" : "record";
    const Comparer comparer{target, request, facts, result};
    comparer.compare_with_torch();
    const Vendor* vendor = vendor_named(comparer.built("backend"));
    const Inventory* inventory = inventory_of(facts.inventories, comparer.built("backend"));
    if (vendor != nullptr && inventory != nullptr) comparer.compare_with_devices(*vendor, *inventory);
  }
  return result;
}

}  // namespace accel
