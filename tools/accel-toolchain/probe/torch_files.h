// Finding Python and its torch, and reading the files of that torch. It is never imported.
#pragma once

#include "model/request.h"
#include "model/snapshot.h"
#include "model/torch.h"
#include "probe/probe.h"

namespace accel {

// The torch folder that the request names by itself, without an interpreter.
optional<Setting> named_torch(Probe& probe, const Request& request);

// The named torch, else the interpreter's.
Probed<Torch> find_torch(Probe& probe, const Request& request, const Probed<Python>& python);

// The source of torch.utils.cpp_extension; empty for libtorch.
string read_cpp_extension(Probe& probe, const Torch& torch);
// The strings of a list in such a source:  COMMON_FLAGS = ['-DA', '--b']
Strings python_list(string_view source, const string& name);

// torch and every vendor's plugin, for the interpreter to locate.
Strings torch_packages();

// The version and runtimes, from text such as:
//   __version__ = '2.5.1+cu121'
//   cuda: Optional[str] = '12.1'
//   hip: Optional[str] = None
Probed<Torch> parse_version_py(string_view text);

// The same for libtorch, from build-version and from entries in caffe2/core/macros.h such as:
//   {"TORCH_VERSION", "2.7.1"}, {"CUDA_VERSION", R"(12.8)"},
Probed<Torch> parse_libtorch(string_view build_version, string_view macros);

// The named one, else that of the command to be run, the active environment's, that of the environment which holds
// the helper, or the first on PATH.
optional<Path> find_interpreter(Probe& probe, const Request& request);

// Where the active environments' and PATH's would be.
Paths default_interpreters(Probe& probe, const Request& request);
// The helper may be in an environment's bin, or in the package beneath its site-packages.
optional<Path> helpers_environment(Probe& probe);
// Where an environment has its interpreter, or would have it.
Path interpreter_in(Probe& probe, const Path& environment);
// The version.py of an environment's torch.
optional<Path> find_installed_torch(Probe& probe, const Path& environment);

// `packages` are located, never imported. Absent without an interpreter, and with a reason for a broken one.
Probed<Python> ask_python(Probe& probe, const optional<Path>& interpreter, const Strings& packages,
                          const StringMap& environment_changes = {});

// The frontend whose temporary environment the path lies in.
optional<Frontend> frontend_of(string_view path);

}  // namespace accel
