// The interpreter, and what an installed torch says of itself in its files.
#pragma once

#include "base/probed.h"
#include "model/demand.h"

namespace accel {

struct Python {
  string version;  // sys.version
  Path prefix;
  bool is_conda = false;
  Paths module_path;
  Probed<Path> headers{};           // the folder with Python.h
  optional<Version> cxx_library{};  // the file version of a libstdc++ that it loads in place of the system's
  StringMap package_folders{};      // by import name, for those that were asked about and are there
};

// Something that is there, with its version if that can be read.
struct NamedVersion {
  string name;
  optional<Version> version;
};

using NamedVersions = std::vector<NamedVersion>;

bool has(const NamedVersions& list, string_view name);
optional<Version> version_of(const NamedVersions& list, string_view name);

// Beside a TorchConfig.cmake of ours, this file has the folder of the torch that it stands for.
constexpr const char* torch_pointer_file = "accel-torch.txt";

struct Torch {
  Path folder;  // of the package, or of libtorch
  Version version;
  NamedVersions runtimes;  // the fields of version.py that name an accelerator's runtime, unless they are None
  NamedVersions plugins;   // the packages beside it that add a vendor's backend
  Paths plugin_folders;
  optional<Version> paired_release;  // of the toolkit, where its metadata or its plugin's names one
  optional<bool> cxx11_abi;
  Requirements requirements;

  optional<Path> conda_prefix;
  bool came_as_wheel = false;  // by its installer's record
  optional<Path> cmake_folder;

  // What it says of the other builds of its release: their runtimes, and under keys such as "12.6 x86_64" their code.
  Strings published_builds;
  StringMap published_architectures;

  // What its own build tools need to be told.
  Strings device_flags;                 // that its setuptools helper gives the device compiler
  bool lacks_old_find_results = false;  // conda-forge's CMake files do not set what projects expect of them
  StringMap first_refused_compilers;  // the majors at which its setuptools helper stops, under keys such as "gcc 12.8"
  // Which architectures it lets a build ask for: its CMake has a pattern, and its Python a closed list.
  optional<string> cmake_architecture_pattern;
  Strings python_architectures;

  // A conda environment may hold a torch from PyPI.
  [[nodiscard]] bool is_condas() const { return conda_prefix && !requirements.oldest_libc && !came_as_wheel; }
  // Where include and share really are. For conda's torch, that is the environment.
  [[nodiscard]] Path prefix() const { return cmake_folder ? parent(*cmake_folder, 3) : folder; }
};

}  // namespace accel
