// Which MSVC toolset a toolkit gets. Each sets a limit on the other, and both are read from their headers.
#include "msvc/toolset.h"

#include "choose/fixes.h"
#include "msvc/generators.h"
#include "vendors/needs.h"
#include "vendors/registry.h"

namespace accel {
namespace {

struct Objection {
  string reason;
  bool is_lifted = false;  // by the user's flags
};

bool flags_have(const Request& request, const Vendor& vendor, string_view word) {
  string flags =
      get(request.environment, "CL") + get(request.cmake, format("CMAKE_{}_FLAGS", {vendor.language.value_or("")}));
  for (const string& variable : vendor.variables.compiler_flags) flags += get(request.environment, variable);
  return contains(flags, word);
}

string toolset_release(Integer compiler_number) { return Version(14, compiler_number - 1900).text; }

// Those that no flag has lifted come first.
optional<Objection> objection_to(const HostCompiler& compiler, const Machine& machine, const Vendor& vendor,
                                 const Toolkit& toolkit) {
  const optional<Toolset> toolset = toolset_of(compiler.path);
  if (!compiler.identity.is_known() || !toolset) {
    return Objection{format("{} {}", {compiler.path, compiler.identity.reason()})};
  }
  const string title = format("{} {}", {vendor.title, toolkit.version.text});
  const string own = format("MSVC {} in {}", {toolset->version.release().text, toolset->instance});
  const string target = native_target(machine.snapshot.platform);
  if (toolset->target != target) {
    return Objection{format("{} builds for {}, and {} for {} alone", {compiler.path, toolset->target, title, target})};
  }
  // /std:c++20 came with 14.29, and torch's cpp_extension.py asks for 14.20.
  const Probed<Demand> demand = demand_in(machine.snapshot);
  const Integer floor = demand->cxx_standard >= 20 ? 1929 : 1920;
  if (demand.is_known() && toolset->compiler_number() < floor) {
    return Objection{
        format("{} takes MSVC from {} on, but this is {}", {demand->title(), toolset_release(floor), own})};
  }

  optional<Objection> lifted;
  const HostCompilerRange& range = toolkit.driver().msvc;
  const bool is_too_new = range.newest && toolset->compiler_number() > *range.newest;
  const bool is_too_old = toolset->compiler_number() < range.oldest.value_or(0);
  if ((is_too_new || is_too_old) && !toolkit.uses_clang()) {
    const string limit =
        is_too_new ? "up to " + toolset_release(*range.newest) : format("from {} on", {toolset_release(*range.oldest)});
    const optional<string>& flag = vendor.variables.any_host_compiler_flag;
    lifted = {format("{} takes MSVC {}, but this is {}", {title, limit, own}),
              flag && flags_have(machine.request, vendor, *flag)};
    if (!lifted->is_lifted) return lifted;
  }
  const string name = toolkit.uses_clang() ? "Clang" : *vendor.msvc.compiler_name;
  const optional<Version> oldest = parse_version(get(compiler.oldest_compilers, name));
  const optional<Version>& present = toolkit.language_compiler().version;
  if (!oldest || !present || !present->is_before(*oldest)) return lifted;
  return Objection{format("the library of {} takes {} from {} on, but {} is {}",
                          {own, name, oldest->text, toolkit.language_compiler().path, present->text}),
                   flags_have(machine.request, vendor, "_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH")};
}

// A generator cannot leave its own instance.
const HostCompiler* newest_that_fits(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit) {
  const Platform& platform = machine.snapshot.platform;
  const string generators = platform.key(get(machine.request.cmake, "CMAKE_GENERATOR_INSTANCE"));
  const HostCompiler* newest = nullptr;
  for (const HostCompiler& compiler : machine.snapshot.visual_studio.toolsets) {
    if (objection_to(compiler, machine, vendor, toolkit)) continue;
    if (is_within(platform.key(compiler.path), generators)) return &compiler;
    if (newest == nullptr) newest = &compiler;
  }
  return newest;
}

Fix replace_pinned_toolset(const Machine& machine, const Vendor& vendor, const Toolkit& toolkit, const Setting& pin,
                           const HostCompiler* other) {
  const bool is_projects =
      pin.name == "CMAKE_CXX_COMPILER" || is_visual_studio(get(machine.request.cmake, "CMAKE_GENERATOR"));
  if (other == nullptr) {
    Fix fix = install_toolset_fix(machine.snapshot, toolkit);
    if (is_projects) return fix.preceded_by("Afterwards, configure again for the next step.");
    also_unpin(machine.request, pin, format("Unset {}.", {pin.name}), fix);
    return fix;
  }
  const Toolset toolset = *toolset_of(other->path);
  if (is_projects) return configure_anew_fix(machine, vendor, toolkit, toolset);
  const string summary = format("Unset {}, and MSVC {} is taken", {pin.name, toolset.version.release().text});
  return unset_fix(summary, machine.request, pin);
}

void report_no_toolset(const Machine& machine, const string& problem, Severity severity, const Fix& fix,
                       Findings& findings) {
  const optional<string>& doubt = machine.snapshot.visual_studio.why_incomplete;
  if (doubt && severity == Severity::error) {
    findings.error(Code::answer_unknown, format("{}, and there may be others, since {}", {problem, *doubt}),
                   advice("Mend that, or name a toolset with ACCEL_HOST_COMPILER"));
  } else {
    findings.add(severity, Code::host_compiler_unsupported, problem, fix);
  }
}

void take_toolset(const Machine& machine, const VendorSnapshot& own, Build& build, Findings& findings) {
  const Vendor& vendor = *vendor_for(own.backend);
  const std::vector<HostCompiler>& installed = machine.snapshot.visual_studio.toolsets;
  if (own.host_compilers.is_unknown()) {
    findings.error(Code::answer_unknown, "the toolset is unknown: " + own.host_compilers.reason(), unknown_fix());
    return;
  }
  const HostCompilers& named = *own.host_compilers;
  if (named.all.empty() && installed.empty()) {
    report_no_toolset(machine, vendor.compiler + " needs MSVC, and no Visual Studio here has its C++ tools",
                      Severity::error, install_toolset_fix(machine.snapshot, build.toolkit), findings);
    return;
  }
  // Without a prompt, other tools take the newest.
  const HostCompiler& preferred = named.all.empty() ? installed[0] : named.all[0];
  build.host_compiler = preferred;
  const optional<Objection> objection = objection_to(preferred, machine, vendor, build.toolkit);
  if (!objection) return;

  const HostCompiler* other = newest_that_fits(machine, vendor, build.toolkit);
  const Severity severity = objection->is_lifted ? Severity::warning : Severity::error;
  if (named.pin) {
    findings.add(severity, Code::host_compiler_unsupported,
                 format("{} (pinned by {})", {objection->reason, named.pin->name}),
                 replace_pinned_toolset(machine, vendor, build.toolkit, *named.pin, other));
  } else if (other == nullptr) {
    report_no_toolset(machine, objection->reason, severity, install_toolset_fix(machine.snapshot, build.toolkit),
                      findings);
  } else {
    build.host_compiler = *other;
    build.host_compiler_changed = true;
    findings.note(Code::host_compiler_changed, format("{}; using {}", {objection->reason, other->path}));
  }
}

}  // namespace

Findings choose_toolset(const Machine& machine, const VendorSnapshot& own, Build& build) {
  const Vendor& vendor = *vendor_for(own.backend);
  Findings findings;
  if (!vendor.msvc.compiler_name) {
    findings.error(Code::backend_unsupported, format("{} is not supported on Windows", {vendor.title}),
                   set_variable_fix("Build in WSL, or for the processor alone", "ACCEL_BACKEND", Backend::cpu().name));
    return findings;
  }
  take_toolset(machine, own, build, findings);
  if (findings.failed()) return findings;
  if (!machine.snapshot.visual_studio.sdk_headers) {
    findings.error(Code::sdk_missing, "MSVC needs the Windows SDK, which has the C library, and none is installed",
                   install_sdk_fix(machine.snapshot, *toolset_of(build.host_compiler->path)));
  }
  return findings;
}

}  // namespace accel
