#include "decide/trial.h"

#include "base/quoting.h"

namespace accel {

void explain_failed_compile(const Verdict& verdict, View output, View problem, Findings& findings) {
  string first_error;
  for (const string& line : lines(output)) {
    if (first_error.empty() && (contains(line, "error") || contains(line, "fatal"))) first_error = excerpt(line);
  }
  const string toolkit = fill("{} {}", {verdict.vendor->title, verdict.build.toolkit->version});
  string cause = "its first error is";
  string fix = "Correct that; compiler flags in the environment apply to the trial too.";
  if (contains(output, "exception specification") &&
      (contains(output, "cospi") || contains(output, "sinpi") || contains(output, "rsqrt"))) {
    cause = fill("this system's glibc is too new for the math headers of {}", {toolkit});
    fix = "Use a newer toolkit, or conda-forge's cuda-nvcc, whose compiler brings an older glibc's headers.";
  } else if (contains(output, "unsupported GNU version") || contains(output, "unsupported clang version") ||
             contains(first_error, "include/c++/") || contains(first_error, "_Float")) {
    cause = fill("the host compiler or its C++ library is too new for {}", {toolkit});
    fix = "Name an older compiler with ACCEL_HOST_COMPILER.";
  } else if (contains(first_error, "Unsupported .version")) {
    cause = fill("the parts of {} are of different releases", {toolkit});
    fix = "Reinstall the toolkit with every part at one version.";
  } else if (contains(first_error, "No such file") || contains(first_error, "file not found")) {
    cause = "a header or program is missing";
    fix = "Install the package that has it.";
  }
  findings.error("compile-failed",
                 fill("{} cannot compile a small kernel; {}",
                      {verdict.build.toolkit->language_compiler,
                       first_error.empty() ? fill("it {}", {problem}) : fill("{}: {}", {cause, first_error})}),
                 fix);
}

}  // namespace accel
