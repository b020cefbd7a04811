#include "decide/verdict.h"

#include "decide/backend.h"
#include "decide/choose.h"
#include "decide/runtime.h"
#include "decide/variant.h"

namespace accel {
namespace {

void check_torch_presence(const Request& request, const Facts& facts, Findings& findings) {
  const Torch& torch = facts.torch;
  const Torch& outside = facts.torch_outside_isolation;
  const string no_isolation =
      "Build without pip's build isolation, which hides the installed torch:\n  pip install --no-build-isolation .";
  if (!torch.problem.empty()) {
    findings.error(
        "torch-unreadable", "torch cannot be read: " + torch.problem,
        "Reinstall torch, name another with ACCEL_PYTHON or ACCEL_TORCH, or ignore it with ACCEL_TORCH=none.");
  } else if (!torch.found() && (request.needs_torch || style_needs_torch(request))) {
    const string where = request.torch ? fill("{} is {}", {request.torch.source, request.torch.value})
                         : facts.python.executable.empty() ? "there is no Python"
                                                           : facts.python.executable + " finds none";
    findings.error("torch-missing", "torch is needed, but " + where,
                   fill("{}\nOr name its interpreter with ACCEL_PYTHON, or install it:\n  {} install torch",
                        {no_isolation, facts.installers.pip}));
  } else if (outside.found() &&
             (outside.version != torch.version || outside.cuda != torch.cuda || outside.hip != torch.hip)) {
    findings.error("torch-isolated",
                   fill("this isolated build has {}, but torch {} is installed in {}",
                        {torch.found() ? "torch " + torch.version : "no torch", outside.version, outside.path}),
                   fill("{}\nOr say that this is meant, with {}.",
                        {no_isolation, torch.found() ? "ACCEL_ALLOW=torch-isolated" : "ACCEL_TORCH=none"}));
  }
}

void check_abi_flags(const Request& request, const Torch& torch, Findings& findings) {
  const string own = torch.cxx11_abi == "true" ? "1" : "0";
  for (const string& variable : flag_variables()) {
    const string set = leading(after(get(request.environment, variable), "_GLIBCXX_USE_CXX11_ABI="), digits);
    if (torch.cxx11_abi.empty() || set.empty() || set == own) continue;
    findings.warn("flags-conflict",
                  fill("{} sets _GLIBCXX_USE_CXX11_ABI={}, but torch was built with {}", {variable, set, own}),
                  fill("Take that definition out of {}.", {variable}));
  }
}

// A library that is scoped to a backend, as in cuda:cublas, is not missed by another.
void check_libraries_without_toolkit(const Request& request, Findings& findings) {
  Words names;
  for (const string& name : request.needed_libraries) {
    if (!contains(name, ":")) names.push_back(name);
  }
  if (names.empty() || request.backend == "cpu") return;
  findings.error(
      "library-missing", fill("{} is needed, but the backend is cpu", {join(names)}),
      fill("Install a toolkit and a torch for it, or need it for one backend only, as in cuda:{}.", {names[0]}));
}

void list_unchosen(const VendorFacts& facts, Verdict& verdict) {
  for (const Toolkit& toolkit : facts.search.toolkits) {
    verdict.candidates.push_back(
        {facts.vendor, &toolkit, either(toolkit.broken, "the backend is " + either(verdict.backend, "unknown"))});
  }
}

}  // namespace

Words libraries_of(const Vendor& vendor, const Words& names) {
  Words own;
  for (const string& name : names) {
    add_once(own, contains(name, ":") ? (before(name, ":") == vendor.backend ? after(name, ":") : "") : name);
  }
  return own;
}

Words needed_libraries(const Vendor& vendor, const Request& request, const Torch& torch) {
  Words names = request.needed_libraries;
  if (request.needs_torch && vendor_of(torch) == &vendor) append(names, vendor.libraries_for(torch));
  if (request.nvml_library && vendor.library("nvml") != nullptr) names.emplace_back("nvml");
  return libraries_of(vendor, names);
}

Verdict decide(const Request& request, const Facts& facts) {
  Verdict verdict;
  check_torch_presence(request, facts, verdict.findings);
  check_abi_flags(request, facts.torch, verdict.findings);
  const VendorFacts* chosen = choose_backend(request, facts, verdict);
  if (chosen != nullptr) {
    if (vendor_of(facts.torch) == chosen->vendor) {
      chosen->vendor->check_torch(facts.torch, facts.installers, verdict.findings);
    }
    choose_toolkit(request, facts, *chosen, verdict);
  } else {
    check_libraries_without_toolkit(request, verdict.findings);
  }
  for (const VendorFacts& other : facts.vendors) {
    if (&other != chosen) list_unchosen(other, verdict);
  }
  for (const Inventory& inventory : facts.inventories) verdict.findings.add(inventory.findings);
  name_variant(request, facts, verdict);
  check_devices(request, facts, verdict);

  // Without a label there is nothing to go on with, so the errors that took it away stand.
  if (!verdict.label.empty()) verdict.findings.allow(request.allowed_codes);
  return verdict;
}

}  // namespace accel
