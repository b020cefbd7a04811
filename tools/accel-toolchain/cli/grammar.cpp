#include "cli/grammar.h"

namespace accel {

const Options& common_options() {
  using Repeat = Option::Repeat;
  static const Options all = {
      {"backend", "NAME", "auto (default), cpu, or a vendor's backend", true},
      {"python", "EXE", "whose torch counts; default: the active environment's", true},
      {"torch", "DIR", "a torch package or libtorch folder, or none", true},
      {"toolkit", "PATH", "pin a toolkit by its root, its compiler or its version", true},
      {"host-compiler", "EXE", "pin the host compiler", true},
      {"arch", "LIST", "target architectures, in torch's or CMake's spelling", true, Repeat::adds_items},
      {"supported-arch", "LIST", "the architectures that the project supports", true, Repeat::adds_items},
      {"supported-toolkits", "RANGE", "the toolkit versions that it supports, such as >=12.1,<14", true,
       Repeat::adds_items},
      {"stable-abi", "VERSION", "build for torch's stable ABI, from this release of torch on", true},
      {"launcher", "EXE", "start each compiler through this, such as ccache or sccache", true},
      {"need", "LIST", "what must be there: torch, and the toolkit's libraries", true, Repeat::adds_items},
      {"nvml-library", "FILE", "the NVML library, if it is in an unusual place", true},
      {"search-path", "LIST", "more roots, or folders of roots, separated as PATH is", true, Repeat::adds_paths},
      {"style", "NAME", "the variant's style: torch (default), colossalai, flash-attn or kernels", true},
      {"label", "TEXT", "set the variant's label outright", true},
      {"strict", nullptr, "make a minor-version mismatch an error", true},
      {"allow", "CODES", "turn these errors into warnings, after the choice is made", true, Repeat::adds_items},
      {"install", nullptr, "first put what the verdict lacks into the store", true},
      {"store", "DIR", "where that goes; default: accel-toolchain in XDG_DATA_HOME", true},
      {"shell", "NAME", "print commands for posix, powershell or cmd; default: the one in use", true},
      {"timeout", "SECONDS", "deadline for each outside program; default 10", true},
      {"fs-root", "DIR", "look up the built-in places beneath DIR", true},
      {"cmake", "NAME=HEX"},
      {"after-install"},
      {"help", nullptr, "print this help"},
  };
  return all;
}

string variable_of(string_view option) { return "ACCEL_" + upper(replace_all(option, "-", "_")); }

}  // namespace accel
