// Every command and option, as data.
#include "cli/commands.h"

namespace accel {

const std::vector<Command>& commands() {
  static const std::vector<Command> all = {
      {"check", "", "Give the verdict for building here", run_check},
      {"variant", "", "Print the wheel suffix, such as +cu121", run_variant},
      {"generate", "--out DIR", "Write accel/version.h and what CMake reads", run_generate},
      {"env", "", "Print shell exports for the choice", run_env},
      {"exec", "-- COMMAND...", "Run a command with those exports", run_exec},
      {"package-version", "", "Print a package's full PEP 440 version", run_package_version},
      {"package-name", "NAME", "Print a package's name with the variant in it, for PyPI", run_package_name},
      {"record", "--from DIR", "Write a project's own version files and build record", run_record},
      {"verify", "TARGET", "Say whether an installed package, a wheel or a binary fits this environment", run_verify},
      {"report", "", "Describe the whole machine, for a bug report", run_report},
      {"devices", "", "List the devices that a process started now would see", run_devices},
      {"has", "CAPABILITY...", "Exit 0 if all hold, as in: has cuda compute:8.0+", run_has},
      {"kernel-flags", "ARCHITECTURE...", nullptr, run_kernel_flags},
      {"plan-tests", "--out FILE TEST...", nullptr, run_plan_tests},
      {"run-test", "-- COMMAND...", nullptr, run_test},
      {"ask-library", "KIND", nullptr, run_ask_library},
  };
  return all;
}

const std::vector<Option>& options() {
  static const std::vector<Option> all = {
      {"json", nullptr, "check env package-version package-name verify report devices has", false, "print JSON"},
      {"markdown", nullptr, "report", false, "print Markdown"},
      {"runtime", nullptr, "check", false, "also check for running here"},
      {"compile", nullptr, "check", false, "prove the verdict with a trial compile"},
      {"out", "DIR", "generate plan-tests", false, "the folder to write into"},
      {"base", "VERSION", "package-version", false, "the version without a variant; default: from git's tags"},
      {"channel", "NAME", "package-version", true, "release (default), nightly or test"},
      {"no-local", nullptr, "package-version", true, "leave out the part after +, as PyPI demands"},
      {"source", "DIR", "package-version", false, "the project's folder; default: the current one"},
      {"from", "DIR", "record", false, "the folder that generate wrote"},
      {"package-version", "VERSION", "record", false, "the project's version; the variant is added unless --exact"},
      {"exact", nullptr, "record", false, "take that version as it is"},
      {"prefix", "NAME", "record", false, "what the header's macros start with"},
      {"header", "FILE", "record", false, "write a C header"},
      {"c-file", "FILE", "record", false, "write a C or C++ source that puts the record into a binary"},
      {"python-file", "FILE", "record", false, "write a Python version file"},
      {"flag", "NAME=VALUE", "record has run-test", false, "a build flag of the project; may be repeated"},
      {"record", "TARGET", "has run-test", true, "take build flags from this package's or binary's record"},
      {"import", "MODULE", "verify", false, "also try this import, in a child process"},
      {"packages", "LIST", "report", true, "the packages whose versions to show"},
      {"select", "IDS", "devices", false, "print these ids as the process numbers them"},
      {"env", nullptr, "devices", false, "print the exports that confine a worker to the selected devices"},
      {"kind", "KIND", "devices", false, "look at this kind of device alone"},
      {"requires", "LIST", "run-test", false, nullptr},
      {"gpus", "COUNT", "run-test", false, nullptr},
      {"backend", "NAME", nullptr, true, "auto (default), cpu, or a vendor's backend such as cuda or rocm"},
      {"python", "EXE", nullptr, true, "whose torch counts; default: the active environment's"},
      {"torch", "DIR", nullptr, true, "a torch package or libtorch folder, or none"},
      {"toolkit", "PATH", nullptr, true, "pin a toolkit by its root or compiler"},
      {"host-compiler", "EXE", nullptr, true, "pin the host compiler"},
      {"arch", "LIST", nullptr, true, "target architectures, in torch's or CMake's spelling"},
      {"need", "LIST", nullptr, true, "what must be there: torch, and libraries such as cublas,nvrtc"},
      {"nvml-library", "FILE", nullptr, true, "a libnvidia-ml.so in an unusual place"},
      {"search-path", "LIST", nullptr, true, "more roots, or folders of roots, separated as PATH is"},
      {"style", "NAME", nullptr, true, "the variant's style: torch (default), colossalai, flash-attn or kernels"},
      {"label", "TEXT", nullptr, true, "set the variant's label outright"},
      {"strict", nullptr, nullptr, true, "make a minor-version mismatch an error"},
      {"allow", "CODES", nullptr, true, "turn these errors into warnings, after the choice is made"},
      {"timeout", "SECONDS", nullptr, true, "deadline for each outside program; default 10"},
      {"fs-root", "DIR", nullptr, true, "look up the built-in places beneath DIR"},
      {"cmake-flag", "NAME=HEX", "record run-test", false, nullptr},
      {"cmake", "NAME=HEX", nullptr, false, nullptr},
      {"help", nullptr, nullptr, false, "print this help"},
  };
  return all;
}

}  // namespace accel
