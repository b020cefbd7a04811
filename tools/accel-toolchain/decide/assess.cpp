#include "decide/assess.h"

#include "base/quoting.h"
#include "decide/architectures.h"
#include "decide/verdict.h"

namespace accel {
namespace {

long newest_allowed(const HostCompiler& compiler, const Toolkit& toolkit) {
  return compiler.family == "clang" ? toolkit.newest_clang : toolkit.newest_gcc;
}

string why_unfit(const HostCompiler& compiler, const Vendor& vendor, const Toolkit& toolkit) {
  if (!compiler.problem.empty()) return fill("{} {}", {compiler.path, compiler.problem});
  return fill("{} {} takes {} up to {}, but {} is {} {}",
              {vendor.title, toolkit.version, compiler.family, std::to_string(newest_allowed(compiler, toolkit)),
               compiler.path, compiler.family, compiler.version});
}

string host_compiler_fix(const Toolkit& toolkit, const Installers& installers) {
  const string major = toolkit.newest_gcc < 0 ? "" : std::to_string(toolkit.newest_gcc);
  const string command =
      !installers.conda_prefix.empty() ? fill("conda install -p {} -c conda-forge gxx{}{}",
                                              {shell_quoted(installers.conda_prefix), major.empty() ? "" : "=", major})
      : installers.system == "dnf"
          ? (major.empty() ? "sudo dnf install gcc-c++" : fill("sudo dnf install gcc-toolset-{}", {major}))
      : installers.system == "apt" ? fill("sudo apt install g++{}{}", {major.empty() ? "" : "-", major})
                                   : "";
  return command.empty() ? fill("Install g++ {}, and name it with ACCEL_HOST_COMPILER.",
                                {major.empty() ? "or clang++" : major + " or older"})
                         : "Install a g++ that it takes, which will be found:\n  " + command;
}

void choose_host_compiler(const Request& request, const Facts& facts, const VendorFacts& vendor,
                          Assessment& assessment) {
  const Toolkit& toolkit = *assessment.build.toolkit;
  const HostCompilers& compilers = vendor.host_compilers;
  const string problem = compilers.all.empty()
                             ? fill("{} needs a host C++ compiler, and none is on PATH", {vendor.vendor->compiler})
                             : why_unfit(compilers.all[0], *vendor.vendor, toolkit);
  for (const HostCompiler& compiler : compilers.all) {
    if (!host_compiler_fits(compiler, toolkit)) continue;
    assessment.build.host_compiler = compiler;
    assessment.build.host_compiler_changed = &compiler != compilers.all.data();
    if (assessment.build.host_compiler_changed) {
      assessment.findings.note("host-compiler-changed", fill("{}; using {}", {problem, compiler.path}));
    }
    return;
  }
  if (!compilers.all.empty()) assessment.build.host_compiler = compilers.all[0];
  string fix = host_compiler_fix(toolkit, facts.installers);
  if (compilers.pin) fix = fill("Unset {}, or point it at another compiler. {}", {compilers.pin.source, fix});
  if (request.language_enabled(vendor.vendor->language)) fix += "\nThen configure a new build folder.";
  assessment.findings.error("host-compiler-unsupported",
                            compilers.pin ? fill("{} (pinned by {})", {problem, compilers.pin.source}) : problem, fix);
}

void check_libraries(const Request& request, const Facts& facts, const Vendor& vendor, Assessment& assessment) {
  const Toolkit& toolkit = *assessment.build.toolkit;
  Words missing;
  Words known;
  string remark;
  for (const Library& library : vendor.libraries) known.emplace_back(library.name);
  for (const string& name : needed_libraries(vendor, request, facts.torch)) {
    if (!get(toolkit.libraries, name).empty()) continue;
    missing.push_back(name);
    if (!has(known, name)) remark = either(remark, suggestion(name, known));
  }
  if (missing.empty()) return;
  if (request.nvml_library && has(missing, "nvml")) {
    remark = fill(" ({}={})", {request.nvml_library.source, request.nvml_library.value});
  }
  assessment.findings.error(
      "library-missing",
      fill("{} {} in {} lacks {}{}", {vendor.title, toolkit.version, toolkit.root, join(missing), remark}),
      vendor.library_fix(toolkit, missing, facts.installers));
}

}  // namespace

bool host_compiler_fits(const HostCompiler& compiler, const Toolkit& toolkit) {
  const long newest = newest_allowed(compiler, toolkit);
  return compiler.problem.empty() && (newest < 0 || Version(compiler.version).major <= newest);
}

Assessment assess(const Request& request, const Facts& facts, const VendorFacts& vendor_facts, const Toolkit& toolkit) {
  const Vendor& vendor = *vendor_facts.vendor;
  Assessment assessment;
  assessment.build.toolkit = &toolkit;
  if (vendor_of(facts.torch) == &vendor) {
    assessment.distance = vendor.fit(toolkit, facts.torch, facts.installers, assessment.findings);
  }
  for (Finding& finding : assessment.findings.all) {
    if (request.strict && finding.code == "toolkit-minor-mismatch") finding.severity = Severity::error;
  }
  if (!toolkit.header_version.empty() && toolkit.header_version != toolkit.api_version) {
    assessment.findings.error(
        "headers-mismatch",
        fill("{} is {} {}, but the headers in {} are {}",
             {toolkit.compiler, vendor.language, toolkit.api_version, toolkit.include_dirs[0], toolkit.header_version}),
        "Its parts are of different releases. " + vendor.toolkit_fix(facts.torch, facts.installers));
  }
  check_libraries(request, facts, vendor, assessment);
  if (!vendor.host_compiler_pins.empty()) choose_host_compiler(request, facts, vendor_facts, assessment);
  assessment.build.architectures = choose_architectures(request, facts, vendor, toolkit, assessment.findings);
  return assessment;
}

}  // namespace accel
