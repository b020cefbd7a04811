// Which C++ compiler a toolkit gets for its host code.
#include "choose/assessment.h"

#include "choose/fixes.h"
#include "vendors/msvc_hooks.h"
#include "vendors/needs.h"

namespace accel {
namespace {

string why_demand_refuses(const HostCompiler& compiler, const Demand& demand) {
  const string family = family_name(compiler.identity->family);
  return format("the headers of {} take {} from {} on, but {} is {} {}",
                {demand.title(), family, std::to_string(demanded_major(compiler, demand)), compiler.path, family,
                 compiler.identity->version.text});
}

// The first that both the toolkit and torch take, else the first that the toolkit takes.
// The search ends at one that is unknown, since that could be the one.
const HostCompiler* best_host_compiler(const HostCompilers& compilers, const Toolkit& toolkit, const Demand& demand) {
  const HostCompiler* best = nullptr;
  for (const HostCompiler& compiler : compilers.all) {
    if (compiler.identity.is_unknown()) return &compiler;
    if (!host_compiler_fits(compiler, toolkit)) continue;
    if (meets_demand(compiler, demand)) return &compiler;
    if (best == nullptr) best = &compiler;
  }
  return best;
}

bool limits_are_lifted(const Request& request, const Vendor& vendor) {
  const optional<string>& flag = vendor.variables.any_host_compiler_flag;
  Strings variables = vendor.variables.compiler_flags;
  append(variables, vendor.places.environment_pins);
  for (const string& variable : variables) {
    if (flag && contains(get(request.environment, variable), *flag)) return true;
  }
  return false;
}

// A warning, since only code that uses the newer parts of the library fails to load.
void check_cxx_library(const Snapshot& snapshot, const HostCompiler& compiler, Findings& findings) {
  if (!snapshot.python.is_known()) return;
  const optional<Version>& loaded = snapshot.python->cxx_library;
  if (!loaded || !compiler.cxx_library || !loaded->is_before(*compiler.cxx_library)) return;
  const string package = "libstdcxx-ng>=" + std::to_string(compiler.identity->version.major);
  const Path prefix = snapshot.installers.conda_prefix.value_or(snapshot.python->prefix);
  findings.warn(Code::cxx_library_too_old,
                format("{} links libstdc++.so.{}, but this Python loads its own libstdc++.so.{}, so an import can fail "
                       "on a GLIBCXX version",
                       {compiler.path, compiler.cxx_library->text, loaded->text}),
                install_fix("Update the environment's C++ library", {Installer::conda, {package}, prefix}));
}

// Warnings, since what fails depends on the symbols that are used.
void check_sysroot(const Snapshot& snapshot, const HostCompiler& compiler, Findings& findings) {
  const optional<Version>& linked = compiler.sysroot_libc;
  const Demand demand = *demand_in(snapshot);
  const optional<Version>& demanded = demand.oldest_libc;
  const optional<Version>& systems = snapshot.system.libc;
  string problem;
  if (linked && demanded && linked->is_before(*demanded)) {
    problem = format("{} needs {}, so a program that uses {} will not link",
                     {demand.framework, demanded->text, demand.framework});
  } else if (linked && systems && systems->is_before(*linked)) {
    problem = format("this system has {}, so what is built may not load here", {systems->text});
  } else {
    return;
  }
  const string package =
      format("sysroot_linux-{}>={},<={}", {replace_all(snapshot.platform.processor, "x86_", ""),
                                           value_or(text_of(demanded), "2.17"), text_of(systems ? systems : demanded)});
  findings.warn(Code::sysroot_mismatch, format("{} links glibc {}, but {}", {compiler.path, linked->text, problem}),
                install_fix("Give that compiler a sysroot between the two",
                            {Installer::conda, {package}, parent(compiler.path, 2)}));
}

}  // namespace

string why_unfit(const HostCompiler& compiler, const Vendor& vendor, const Toolkit& toolkit) {
  if (!compiler.identity.is_known()) return format("{} {}", {compiler.path, compiler.identity.reason()});
  const string family = family_name(compiler.identity->family);
  const HostCompilerRange& range = range_for(compiler.identity->family, toolkit);
  const Version& version = compiler.identity->version;
  string limit = "up to " + std::to_string(range.newest.value_or(0));
  if (version.major < range.oldest) limit = format("from {} on", {std::to_string(range.oldest.value_or(0))});
  return format("{} {} takes {} {}, but {} is {} {}",
                {vendor.title, toolkit.version.text, family, limit, compiler.path, family, version.text});
}

Findings choose_host_compiler(const Machine& machine, const VendorSnapshot& own, Build& build) {
  if (const Msvc* msvc = msvc_for(machine.snapshot.platform)) return msvc->choose_toolset(machine, own, build);
  const Vendor& vendor = *vendor_for(own.backend);
  Findings findings;
  if (own.host_compilers.is_unknown()) {
    findings.error(Code::answer_unknown, "the host compiler is unknown: " + own.host_compilers.reason(), unknown_fix());
    return findings;
  }
  const HostCompilers& compilers = *own.host_compilers;
  string problem = format("{} needs a host C++ compiler, and none is on PATH", {vendor.compiler});
  const Demand demand = *demand_in(machine.snapshot);
  Severity severity = Severity::error;
  if (!compilers.all.empty()) {
    const HostCompiler& preferred = compilers.all[0];
    build.host_compiler.emplace(preferred);
    problem = host_compiler_fits(preferred, build.toolkit) ? why_demand_refuses(preferred, demand)
                                                           : why_unfit(preferred, vendor, build.toolkit);
    if (preferred.identity.is_known() && limits_are_lifted(machine.request, vendor)) severity = Severity::warning;
  }
  const HostCompiler* best = best_host_compiler(compilers, build.toolkit, demand);
  if (best != nullptr && best->identity.is_unknown()) {
    findings.error(Code::answer_unknown,
                   format("the host compiler is unknown: {} {}", {best->path, best->identity.reason()}), unknown_fix());
    return findings;
  }
  if (best != nullptr) {
    build.host_compiler.emplace(*best);
    build.host_compiler_changed = best != compilers.all.data();
    if (build.host_compiler_changed) {
      findings.note(Code::host_compiler_changed, format("{}; using {}", {problem, best->path}));
    }
    check_cxx_library(machine.snapshot, *best, findings);
    check_sysroot(machine.snapshot, *best, findings);
    if (meets_demand(*best, demand)) return findings;
    problem = why_demand_refuses(*best, demand);
    // Not every extension includes the header that stops.
    severity = Severity::warning;
  }

  Fix fix = host_compiler_fix(machine, build.toolkit);
  if (machine.request.has_enabled(vendor.language)) fix.preceded_by("Afterwards, configure a new build folder.");
  if (compilers.pin) {
    const string how = format("Unset {}, or point it at another compiler.", {compilers.pin->name});
    also_unpin(machine.request, *compilers.pin, how, fix);
    problem += format(" (pinned by {})", {compilers.pin->name});
  }
  findings.add(severity, Code::host_compiler_unsupported, problem, fix);
  return findings;
}

}  // namespace accel
