#include "choose/host_compiler_choice.h"

#include "choose/fixes.h"
#include "choose/msvc_hooks.h"

namespace accel {
namespace {

const HostCompilerRange& range_for(CompilerFamily family, const Toolkit& toolkit) {
  return family == CompilerFamily::clang ? toolkit.driver().clang : toolkit.driver().gcc;
}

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

Integer torchs_floor(const HostCompiler& compiler, const Torch& torch) {
  return (compiler.identity->family == CompilerFamily::clang ? torch.oldest_clang : torch.oldest_gcc).value_or(0);
}

string why_torch_refuses(const HostCompiler& compiler, const Torch& torch) {
  const string family = family_name(compiler.identity->family);
  return format("the headers of torch {} take {} from {} on, but {} is {} {}",
                {torch.version.text, family, std::to_string(torchs_floor(compiler, torch)), compiler.path, family,
                 compiler.identity->version.text});
}

// The first that both the toolkit and torch take, else the first that the toolkit takes.
// The search ends at one that is unknown, since that could be the one.
const HostCompiler* best_host_compiler(const HostCompilers& compilers, const Toolkit& toolkit, const Torch& torch) {
  const HostCompiler* best = nullptr;
  for (const HostCompiler& compiler : compilers.all) {
    if (compiler.identity.is_unknown()) return &compiler;
    if (!host_compiler_fits(compiler, toolkit)) continue;
    if (torch_takes(compiler, torch)) return &compiler;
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
  const optional<Version>& torchs = snapshot.torch->oldest_libc;
  const optional<Version>& systems = snapshot.system.libc;
  string problem;
  if (linked && torchs && linked->is_before(*torchs)) {
    problem = format("torch needs {}, so a program that uses torch will not link", {torchs->text});
  } else if (linked && systems && systems->is_before(*linked)) {
    problem = format("this system has {}, so what is built may not load here", {systems->text});
  } else {
    return;
  }
  const string package =
      format("sysroot_linux-{}>={},<={}", {replace_all(snapshot.platform.processor, "x86_", ""),
                                           value_or(text_of(torchs), "2.17"), text_of(systems ? systems : torchs)});
  findings.warn(Code::sysroot_mismatch, format("{} links glibc {}, but {}", {compiler.path, linked->text, problem}),
                install_fix("Give that compiler a sysroot between the two",
                            {Installer::conda, {package}, parent(compiler.path, 2)}));
}

}  // namespace

bool host_compiler_fits(const HostCompiler& compiler, const Toolkit& toolkit) {
  if (!compiler.identity.is_known()) return false;
  const HostCompilerRange& range = range_for(compiler.identity->family, toolkit);
  const Integer major = compiler.identity->version.major;
  return major >= range.oldest.value_or(major) && major <= range.newest.value_or(major);
}

bool torch_takes(const HostCompiler& compiler, const Torch& torch) {
  return compiler.identity->version.major >= torchs_floor(compiler, torch);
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
  const Torch& torch = *machine.snapshot.torch;
  Severity severity = Severity::error;
  if (!compilers.all.empty()) {
    const HostCompiler& preferred = compilers.all[0];
    build.host_compiler.emplace(preferred);
    problem = host_compiler_fits(preferred, build.toolkit) ? why_torch_refuses(preferred, torch)
                                                           : why_unfit(preferred, vendor, build.toolkit);
    if (preferred.identity.is_known() && limits_are_lifted(machine.request, vendor)) severity = Severity::warning;
  }
  const HostCompiler* best = best_host_compiler(compilers, build.toolkit, torch);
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
    if (torch_takes(*best, torch)) return findings;
    problem = why_torch_refuses(*best, torch);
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
