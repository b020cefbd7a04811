// What is wrong with torch itself, whatever the backend.
#include "choose/choose.h"

#include "choose/fixes.h"
#include "choose/variant.h"
#include "vendors/registry.h"

namespace accel {
namespace {

void report_missing_torch(const Machine& machine, Findings& findings) {
  string where = "there is no Python";
  if (machine.snapshot.interpreter) where = *machine.snapshot.interpreter + " finds none";
  if (machine.request.torch) where = format("{} is {}", {machine.request.torch->name, machine.request.torch->value});
  // An allowed finding of isolation may have come first. No install then reaches the build.
  Fix fix = findings.failed() ? findings.all[0].fix : replacement_fix({});
  if (machine.request.ignores_torch() && !machine.request.torch) {
    where = "another framework is named";
    fix = advice("Use the default style, or need torch too");
  }
  if (const optional<Setting>& named = machine.request.torch) {
    fix = unset_fix("Unset " + named->name, machine.request, *named);
  }
  fix.or_else(advice("Name its interpreter with ACCEL_PYTHON"));
  fix.or_else(
      advice("Build without build isolation, which hides the installed torch: install the build requirements, and pass "
             "--no-build-isolation"));
  findings.error(Code::torch_missing, "torch is needed, but " + where, fix);
}

Fix unreadable_torch_fix(const Machine& machine) {
  const Request& request = machine.request;
  const Snapshot& snapshot = machine.snapshot;
  const optional<Setting>& named = request.torch || snapshot.python.is_known() ? request.torch : request.python;
  if (named) return unset_fix("Correct or unset " + named->name, request, *named);
  if (!snapshot.python.is_known()) return advice("Mend that interpreter, or name another with ACCEL_PYTHON");
  Fix fix = snapshot.unanswered.empty() ? replacement_fix({}) : unknown_fix();
  return fix.or_else(advice("Name another with ACCEL_PYTHON or ACCEL_TORCH"));
}

void check_abi_flags(const Machine& machine, bool cxx11_abi, Findings& findings) {
  Strings variables;
  for (const Vendor& vendor : vendors()) {
    for (const string& variable : flag_variables(vendor)) add_once(variables, variable);
  }
  const string own = cxx11_abi ? "1" : "0";
  for (const string& variable : variables) {
    const string value = leading(after(get(machine.request.environment, variable), "_GLIBCXX_USE_CXX11_ABI="), digits);
    if (value.empty() || value == own) continue;
    findings.warn(
        Code::flags_conflict,
        format("{} sets _GLIBCXX_USE_CXX11_ABI={}, but torch was built with {}", {variable, value, own}),
        drop_flags(machine, variable, {"-D_GLIBCXX_USE_CXX11_ABI=" + value, "_GLIBCXX_USE_CXX11_ABI=" + value},
                   "Take that definition out"));
  }
}

}  // namespace

// A warning, since a library of operators alone needs no Python.h.
void check_python_headers(const Snapshot& snapshot, Findings& findings) {
  if (!snapshot.python.is_known() || !snapshot.python->headers.is_absent()) return;
  Fix fix = advice("Install this Python's development package, or use a Python that has its headers");
  const optional<Installer>& installer = snapshot.installers.system;
  bool is_systems = false;
  for (const Path& folder : snapshot.python->module_path) is_systems = is_systems || starts_with(folder, "/usr/lib");
  if (installer && is_systems) {
    const string python = "python" + release_text(parse_version(snapshot.python->version));
    fix = install_fix("Install Python's headers",
                      {*installer, {python + (installer == Installer::apt ? "-dev" : "-devel")}});
  }
  findings.warn(Code::python_headers_missing,
                "torch/extension.h includes Python's headers, but " + snapshot.python->headers.reason(), fix);
}

Findings check_torch(const Machine& machine) {
  const Probed<Torch>& torch = machine.snapshot.torch;
  Findings findings;
  if (torch.is_unknown()) {
    findings.error(Code::torch_unreadable, "torch cannot be read: " + torch.reason(),
                   unreadable_torch_fix(machine).or_else(without_demand_fix(machine)));
  } else {
    findings = registry().check_isolation(machine);
  }
  const bool is_needed =
      machine.request.needs_torch || machine.request.framework == "torch" || style_needs_torch(machine.request);
  if (torch.is_absent() && is_needed && findings.first_error(machine.request.allowed_codes) == nullptr) {
    report_missing_torch(machine, findings);
  }
  if (torch.is_known() && machine.request.needs_torch) check_python_headers(machine.snapshot, findings);
  const optional<Version>& target = machine.request.stable_abi;
  if (target && torch.is_known() && torch->version.is_before(*target)) {
    findings.error(Code::torch_version_mismatch,
                   format("the build is for the stable ABI of torch {}, which torch {} does not have yet",
                          {target->text, torch->version.text}),
                   replacement_fix({"torch>=" + target->text}));
  }
  if (torch.is_known() && torch->cxx11_abi) check_abi_flags(machine, *torch->cxx11_abi, findings);
  return findings;
}

Findings check_plugin(const Machine& machine, const Vendor& vendor) {
  const Snapshot& snapshot = machine.snapshot;
  Findings findings;
  if (!vendor.torch.plugin_has_torchs_number || vendor_of(snapshot.torch) != &vendor) return findings;
  const string& name = *vendor.torch.plugin;
  const optional<Version> plugin = version_of(snapshot.torch->plugins, name);
  const string own = snapshot.torch->version.numbers().text;
  if (!plugin || plugin->numbers().text == own) return findings;
  findings.error(Code::torch_plugin_mismatch,
                 format("{} {} is made for torch {}, but torch is {}",
                        {name, plugin->text, plugin->numbers().text, snapshot.torch->version.text}),
                 other_build_fix(machine, vendor));
  return findings;
}

}  // namespace accel
