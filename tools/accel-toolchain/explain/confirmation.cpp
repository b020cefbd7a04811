#include "explain/confirmation.h"

#include "base/quoting.h"
#include "choose/fixes.h"
#include "explain/signatures.h"
#include "explain/subjects.h"
#include "extras/extras.h"

namespace accel {
namespace {

bool is_torchs_header(const Path& file) {
  return contains(file, "torch/include/") || contains(file, "/include/ATen/") || contains(file, "/include/c10/");
}

// The lowest on any command line in the log.
optional<Integer> standard_in(const Matches& matches) {
  optional<Integer> lowest;
  for (const Match& match : matches) {
    if (!starts_with(match.signature->words, "std=")) continue;
    const string flag = value_or(after(match.line, "std="), after(match.line, "std:"));
    const optional<Integer> standard = leading_number(after(flag, "++"));
    if (standard && (!lowest || standard < lowest)) lowest = standard;
  }
  return lowest;
}

struct Confirmation {
  const Match& match;
  const Matches& all;
  const Circumstances& circumstances;
  const Signature& signature = *match.signature;
  const Plan& plan = circumstances.plan;
  const Snapshot& snapshot = circumstances.machine.snapshot;

  [[nodiscard]] static Diagnosis blame(Code code, const string& message, const Fix& fix) {
    return {{code, Severity::error, message, fix}};
  }

  [[nodiscard]] string cause_and_line() const { return format("{}: {}", {signature.cause, excerpt(match.line)}); }

  [[nodiscard]] bool has_its_toolkit() const {
    return plan.build && (!signature.backend || signature.backend == plan.backend);
  }

  [[nodiscard]] optional<Diagnosis> toolkit() const {
    if (optional<Diagnosis> known = known_finding(signature.codes, circumstances)) return known;
    const bool has_what_it_needs = signature.backend ? has_its_toolkit() : plan.torch.is_known();
    if (signature.backend && !plan.build && plan.backend && plan.torch.is_absent()) {
      return blame(Code::no_toolkit, cause_and_line(),
                   toolkit_fix(circumstances.machine, *vendor_for(signature.backend)));
    }
    if (!has_what_it_needs || plan.findings.failed() || circumstances.had_our_settings) return {};
    const string fits = signature.backend ? toolkit_title(plan) : plan.demand->title();
    return blame(Code::choice_unused, format("{}, although {} would do", {signature.cause, fits}), exec_fix());
  }

  [[nodiscard]] optional<Diagnosis> host_compiler() const {
    if (optional<Diagnosis> known = known_finding(signature.codes, circumstances)) return known;
    if (!has_its_toolkit() || !plan.build->host_compiler) return {};
    const HostCompiler& chosen = *plan.build->host_compiler;
    if (circumstances.had_our_settings) {
      return blame(Code::host_compiler_unsupported, cause_and_line(),
                   advice("Name another compiler with ACCEL_HOST_COMPILER, which also overrides the project's own"));
    }
    // The build may have taken another toolkit, too.
    if (!plan.build->host_compiler_changed && plan.candidates.size() < 2) return {};
    return blame(Code::choice_unused,
                 format("{}, and {} would do for {}", {signature.cause, chosen.path, toolkit_title(plan)}), exec_fix());
  }

  [[nodiscard]] optional<Diagnosis> standard() const {
    const optional<Integer> wanted = plan.demand->cxx_standard;
    const optional<Integer> used = standard_in(all);
    // The header says so itself. Any other error counts only beside the flag.
    const bool is_too_low = used ? used < wanted : wanted && signature.check == Check::standard;
    if (!is_too_low) return {};
    const string number = std::to_string(*wanted);
    Fix fix = circumstances.had_our_settings ? Fix() : exec_fix();
    fix.or_else(advice(format("Raise the project's -std flags or CMAKE_CXX_STANDARD to {}", {number})));
    const string message =
        format("the headers of {} need C++{}, and the project compiles them as {}",
               {plan.demand->title(), number, used ? "C++" + std::to_string(*used) : "an earlier one"});
    return Diagnosis{{Code::standard_too_old, Severity::error, message, fix}, Cure{Cure::Kind::standard, number}};
  }

  [[nodiscard]] optional<Diagnosis> architecture() const {
    if (!has_its_toolkit()) return known_finding({Code::no_toolkit}, circumstances);
    const Vendor& vendor = *vendor_for(plan.backend);
    const Toolkit& chosen = plan.build->toolkit;
    const Architectures named = architectures_in(vendor, match.line);
    if (named.empty() || chosen.architectures().empty()) return {};
    const string name = vendor.architectures.readable(named.all[0]);
    if (vendor.architectures.is_among(named.all[0], chosen.architectures())) {
      if (circumstances.had_our_settings || plan.candidates.size() < 2) return {};
      return blame(Code::choice_unused,
                   format("the build took another toolkit than {}, which builds {}", {toolkit_title(plan), name}),
                   exec_fix());
    }
    const string message = format("the build asks for {}, which {} cannot build", {name, toolkit_title(plan)});
    const Fix by_hand = advice("Take it out of the project's list, or use a toolkit that builds it");
    if (!is_dropped(vendor, chosen, named.all[0])) {
      return known_finding(signature.codes, circumstances).value_or(blame(Code::arch_unsupported, message, by_hand));
    }
    Fix fix = circumstances.had_our_settings ? Fix() : exec_fix();
    return Diagnosis{{Code::arch_unsupported, Severity::error, message, fix.or_else(by_hand)},
                     Cure{Cure::Kind::architectures}};
  }

  [[nodiscard]] Diagnosis memory() const {
    const Resources resources = snapshot.resources.value_or(Resources());
    const string limit = value_or(get(circumstances.machine.request.environment, "MAX_JOBS"),
                                  get(plan.settings.environment, "MAX_JOBS"));
    const Integer jobs = parse_number(limit).value_or(resources.cores + 2);
    string message = "a compiler was killed or refused memory, as happens when that runs out";
    if (resources.memory_limit_mib > 0) {
      message += format("; up to {} jobs share {} MiB here",
                        {std::to_string(jobs), std::to_string(resources.memory_limit_mib)});
    }
    if (jobs <= 1) {
      return blame(Code::out_of_memory, message,
                   advice("MAX_JOBS is 1 already, so add memory or swap, or name fewer architectures in ACCEL_ARCH"));
    }
    Fix fix = set_variable_fix("Run fewer jobs at once", "MAX_JOBS", std::to_string(jobs / 2));
    fix.remedies[0].variables.push_back({"CMAKE_BUILD_PARALLEL_LEVEL", std::to_string(jobs / 2)});
    return blame(Code::out_of_memory, message, fix);
  }

  [[nodiscard]] optional<Diagnosis> missing_torch() const {
    if (plan.torch.is_absent() && !plan.torch_is_unknown && !circumstances.machine.request.ignores_torch()) {
      return blame(Code::torch_missing,
                   format("the build imports torch, and {} has none", {snapshot.interpreter.value_or("Python")}),
                   replacement_fix({}));
    }
    if (!plan.torch.is_known()) return {};
    const string message = format("the build did not see {} in {}, which build isolation or another Python would hide",
                                  {plan.demand->title(), plan.torch->folder});
    return blame(Code::torch_isolated, message,
                 circumstances.had_our_settings ? advice("Build with that Python, and without isolation") : exec_fix());
  }

  [[nodiscard]] optional<Diagnosis> module() const {
    const string name = missing_module(match);
    if (name == "torch") return missing_torch();
    // With a detail, the words themselves tell of the version.
    const bool is_lacking = has(circumstances.absent_modules, name) || !signature.detail.empty();
    if (!is_lacking) return {};
    string requirement = get(build_tools_by_module(), name);
    if (circumstances.is_of_import) {
      // It stays in the environment, so it is the last release that has the module.
      if (name == "pkg_resources" && signature.detail.empty()) requirement = "setuptools<82";
      return blame(Code::build_requirement_missing,
                   format("the import needs {}: {}", {requirement, excerpt(match.line)}),
                   install_fix("Install it", python_install(snapshot.installers, {requirement})));
    }
    return blame(Code::build_requirement_missing, format("the build needs {}: {}", {requirement, excerpt(match.line)}),
                 build_tools_fix(circumstances, {requirement}));
  }

  [[nodiscard]] optional<Diagnosis> ninja() const {
    if (!circumstances.lacks_ninja) return {};
    return blame(Code::build_requirement_missing, "the build needs ninja, which is not on PATH",
                 build_tools_fix(circumstances, {"ninja"}));
  }

  // A saved machine has no packages to verify, and shows only what the line itself can be held against.
  [[nodiscard]] optional<Diagnosis> loader() const {
    if (const Finding* found = circumstances.loading.first_error()) return Diagnosis{*found};
    if (optional<Diagnosis> known = known_finding({Code::library_shadowed, Code::torch_broken}, circumstances)) {
      return known;
    }
    const optional<Version> libc = parse_version_numbers(after(match.line, "GLIBC_"));
    if (libc && snapshot.system.libc && snapshot.system.libc->is_before(*libc)) {
      return blame(Code::libc_too_old,
                   format("a library needs glibc {}, and this system has {}", {libc->text, snapshot.system.libc->text}),
                   advice("Build the package on this system, or take a wheel for an older one"));
    }
    const Vendor* vendor = vendor_of(plan.torch);
    if (vendor == nullptr || !plan.demand->api_version) return {};
    const optional<Integer> number = leading_number(after(match.line, format("lib{}.so.", {vendor->runtime_library})));
    if (!number || *number + vendor->loading.soname_offset == plan.demand->api_version->major) return {};
    return blame(Code::toolkit_major_mismatch,
                 format("the package is for {} {}, and {} for {}",
                        {vendor->title, std::to_string(*number + vendor->loading.soname_offset), plan.demand->title(),
                         release_text(plan.demand->api_version)}),
                 advice("Install the package's build for this torch, or build it with accel-toolchain exec"));
  }

  [[nodiscard]] Diagnosis as_worded() const {
    string gcc = "N";
    for (const Match& other : all) {
      if (starts_with(other.signature->words, "Selected GCC")) gcc = leading(base_name(other.line), digits);
    }
    return blame(signature.codes[0], cause_and_line(), advice(replace_all(signature.advice, "{}", gcc)));
  }

  [[nodiscard]] optional<Diagnosis> since(const optional<Version>& version) const {
    if (!version || version->is_before(*parse_version(signature.detail))) return {};
    return as_worded();
  }

  [[nodiscard]] optional<Diagnosis> run() const {
    switch (signature.check) {
      case Check::verdict:
        return known_finding(signature.codes, circumstances);
      case Check::toolkit:
        return toolkit();
      case Check::host_compiler:
        return host_compiler();
      case Check::header:
      case Check::library:
        return confirm_missing_file(match, circumstances);
      case Check::standard:
        return standard();
      case Check::architecture:
        return architecture();
      case Check::memory:
        return memory();
      case Check::module:
        return module();
      case Check::ninja:
        return ninja();
      case Check::loader:
        return loader();
      case Check::torch_since:
        return since(plan.torch.is_known() ? optional(plan.torch->version) : std::nullopt);
      case Check::toolkit_since:
        return since(has_its_toolkit() ? optional(plan.build->toolkit.version) : std::nullopt);
      case Check::libc_since:
        return since(snapshot.system.libc);
      case Check::words:
        return as_worded();
      case Check::context:
        break;
    }
    const bool is_in_torch = &signature == &any_error() && is_torchs_header(file_of_error(match.line));
    return is_in_torch ? standard() : std::nullopt;
  }
};

}  // namespace

Fix exec_fix() { return advice("Put accel-toolchain exec --install -- before the build's command"); }

string toolkit_title(const Plan& plan) {
  const Toolkit& toolkit = plan.build->toolkit;
  return format("{} {} in {}", {vendor_for(plan.backend)->title, toolkit.version.text, toolkit.root});
}

Fix build_tools_fix(const Circumstances& circumstances, const Strings& requirements) {
  Fix fix;
  if (!circumstances.command_with_install.empty()) {
    fix = command_fix("Let the build take that from the store", circumstances.command_with_install);
  } else if (!circumstances.had_our_settings && has(requirements, get(build_tools_by_module(), "pkg_resources"))) {
    // Other packages may need the newer one.
    fix = exec_fix();
  }
  return fix.or_else(install_fix("Install it, then build again",
                                 python_install(circumstances.machine.snapshot.installers, requirements)));
}

optional<Diagnosis> known_finding(const Codes& codes, const Circumstances& circumstances) {
  for (const Code code : codes) {
    for (const Findings* findings : {&circumstances.loading, &circumstances.plan.findings}) {
      for (const Finding& finding : findings->all) {
        if (finding.code == code && finding.severity != Severity::note) return Diagnosis{finding};
      }
    }
  }
  return {};
}

optional<Diagnosis> confirm(const Match& match, const Matches& all, const Circumstances& circumstances) {
  return Confirmation{match, all, circumstances}.run();
}

}  // namespace accel
