// What an installed torch says of itself in its files.
#pragma once

#include "torch/python.h"

namespace accel {

struct Torch {
  string path;     // the package or libtorch folder; empty if there is no torch
  string problem;  // torch is, or may be, there, and why that cannot be read
  string version;
  string cuda;
  string hip;
  string rocm;
  string xpu;
  string cxx11_abi;  // "true", "false" or unknown
  Table plugins;     // the versions of packages such as torch_npu; "unknown" where unreadable

  string conda_prefix;
  string cmake_folder;
  string cxx_standard;
  Words architectures;  // those it carries code for, as sm_80 and compute_90

  // What it takes in TORCH_CUDA_ARCH_LIST: its CMake has a pattern, and its Python a closed list.
  string cmake_architecture_pattern;
  Words python_architectures;

  [[nodiscard]] bool found() const { return !version.empty(); }
};

// The torch folder that the request names by itself, without an interpreter.
Given named_torch(const Request& request);

// The named torch, else the interpreter's.
Torch find_torch(const Request& request, const Python& python, const Words& plugins);

// The version in a package folder's version.py; empty if that cannot be read.
string package_version(const string& folder);

// Fills in the versions from the text of version.py.
void parse_version_py(View text, Torch& torch);
// The same for libtorch, from build-version and caffe2/core/macros.h.
void parse_libtorch(View build_version, View macros, Torch& torch);

}  // namespace accel
