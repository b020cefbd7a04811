// Finding torch and reading its files. It is never imported.
#pragma once

#include "model/request.h"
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

}  // namespace accel
