// The options that every command takes. This one table gives the parser, the help, completion, what a build folder
// keeps, the saved request, the metadata provider's settings and the manual's table.
#pragma once

#include "model/request.h"

namespace accel {

struct Option {
  enum Trait : unsigned {
    has_variable = 1,               // also ACCEL_<NAME>, in the environment and in CMake
    kept = 2 | has_variable,        // by a build folder, for a run from another shell
    by_project = 4 | has_variable,  // a setting of the metadata provider
    in_replay = 8,                  // needs no probing, so it can change a saved request
    adds_items = 16,                // when it is repeated
    adds_paths = 32,
  };

  const char* name;
  const char* value = nullptr;  // its word in the help; null for a switch
  const char* help = nullptr;   // null for one that only the package itself passes
  unsigned traits = 0;
  Strings (*choices)() = nullptr;

  [[nodiscard]] bool is(Trait trait) const { return (traits & trait) == trait; }
  // ACCEL_HOST_COMPILER for host-compiler.
  [[nodiscard]] string variable() const;
};
using Options = std::vector<Option>;

// A FIELD names the member of Request that it fills, and the method of RequestReader that reads it. Then both kinds
// have the members of an Option.
// clang-format off
#define ACCEL_FOR_EACH_OPTION(FIELD, OTHER) \
  FIELD(backend, backend, "backend", "NAME", \
        "Whose toolkit to use: `auto`, which follows torch, `cpu`, or a vendor's backend", \
        kept | by_project, backend_choices) \
  FIELD(framework, framework, "framework", "NAME", \
        "Whose runtime counts: `auto`, `torch`, `jax`, `paddle`, `cupy`, `onnxruntime` or `none`", \
        kept | by_project, framework_choices) \
  FIELD(python, path, "python", "EXE", "Whose torch counts; by default the active environment's", kept) \
  FIELD(torch, path, "torch", "DIR", "A torch package or libtorch folder; `none` ignores torch", kept | by_project) \
  FIELD(toolkit, toolkit, "toolkit", "PATH", "Pins a toolkit by its root, its compiler or its version", kept) \
  FIELD(host_compiler, path, "host-compiler", "EXE", "Pins the host compiler", kept) \
  FIELD(architectures, text, "arch", "LIST", "Target architectures, in torch's or CMake's spelling", \
        kept | by_project | in_replay | adds_items) \
  FIELD(supported_architectures, architectures, "supported-arch", "LIST", \
        "The architectures that the project supports", \
        kept | by_project | adds_items) \
  FIELD(supported_toolkits, bounds, "supported-toolkits", "RANGE", \
        "The toolkit versions that it supports, such as `>=12.1,<14`", \
        kept | by_project | adds_items) \
  FIELD(stable_abi, stable_abi, "stable-abi", "VERSION", "Builds for torch's stable ABI, from that release on", \
        kept | by_project) \
  FIELD(launcher, path, "launcher", "EXE", "Starts each compiler through this, such as ccache", kept | by_project) \
  FIELD(libraries, needs, "need", "LIST", "What must be there: `torch`, `jax`, and the toolkit's libraries", \
        kept | by_project | adds_items) \
  OTHER("nvml-library", "FILE", "The NVML library, if it is in an unusual place", kept) \
  FIELD(search_path, folders, "search-path", "LIST", "More roots, or folders of roots, separated as PATH is", \
        kept | adds_paths) \
  FIELD(style, style, "style", "NAME", "The variant's style: `torch`, `colossalai`, `flash-attn` or `kernels`", \
        kept | by_project | in_replay, variant_style_names) \
  FIELD(label, label, "label", "TEXT", "Sets the variant's label outright", kept | by_project | in_replay) \
  FIELD(strict, truth, "strict", nullptr, "Makes a minor-version mismatch an error", kept | by_project | in_replay) \
  FIELD(allowed_codes, codes, "allow", "CODES", "Turns these errors into warnings, after the choice is made", \
        kept | by_project | in_replay | adds_items, code_names) \
  FIELD(installs, install, "install", nullptr, "First puts what the verdict lacks into the store", by_project) \
  FIELD(assumes_gpu, truth, "assume-gpu", nullptr, "Under `exec`, torch tells a build script that it has a GPU", \
        has_variable) \
  FIELD(store, folder, "store", "DIR", "Where the store is", kept) \
  OTHER("shell", "NAME", "Prints commands for `posix`, `powershell` or `cmd`", has_variable, shell_names) \
  OTHER("timeout", "SECONDS", "The deadline for each outside program", has_variable) \
  OTHER("fs-root", "DIR", "Looks up the built-in places beneath DIR, and loads no system library", has_variable) \
  OTHER("trace", nullptr, "Shows on stderr each program run and file consulted, with time and outcome", has_variable)
// clang-format on

const Options& common_options();

// A build folder keeps the request that it took from the environment, since the shell that re-runs CMake may be
// another. Hints are not kept: unsetting one must be able to end a warning.
// Every variable that can be kept; empty for one that is not set.
StringMap request_to_keep(const Request& request);
// Those from CMake's cache that the environment has not replaced.
StringMap kept_variables(const StringMap& cmake, const StringMap& environment);

}  // namespace accel
