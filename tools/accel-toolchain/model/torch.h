// The interpreter, and what an installed torch says of itself in its files.
#pragma once

#include "base/paths.h"
#include "base/probed.h"
#include "base/version.h"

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

struct Torch {
  Path folder;  // of the package, or of libtorch
  Version version;
  NamedVersions runtimes;  // the fields of version.py that name an accelerator's runtime, unless they are None
  NamedVersions plugins;   // the packages beside it that add a vendor's backend
  Paths plugin_folders;
  optional<bool> cxx11_abi;

  optional<Path> conda_prefix;
  bool came_as_wheel = false;  // by its installer's record
  optional<Path> cmake_folder;
  optional<Integer> cxx_standard;
  optional<Version> oldest_libc;  // that its wheel is tagged for
  // The majors below which its headers stop.
  optional<Integer> oldest_gcc;
  optional<Integer> oldest_clang;

  // Its vendor reads these.
  Strings architectures;                // those it carries code for
  Strings device_flags;                 // that its setuptools helper gives the device compiler
  bool lacks_old_find_results = false;  // conda-forge's CMake files do not set what projects expect of them
  Strings published_builds;             // the releases of its runtime for which this release of torch is built
  optional<Version> paired_release;     // of the toolkit, where its plugin names one
  Strings libraries;                    // of the toolkit, which its headers and CMake files need
  Strings header_libraries;             // those of them that its device headers include
  Strings cmake_libraries;              // more that its CMake files link, unless a project works around that
  StringMap first_refused_compilers;  // the majors at which its setuptools helper stops, under keys such as "gcc 12.8"
  optional<Version> oldest_toolkit;   // that its CMake files take
  // Which architectures it lets a build ask for: its CMake has a pattern, and its Python a closed list.
  optional<string> cmake_architecture_pattern;
  Strings python_architectures;
  StringMap architecture_names;  // what it means by a generation's name, in lower case

  // A conda environment may hold a torch from PyPI.
  [[nodiscard]] bool is_condas() const { return conda_prefix && !oldest_libc && !came_as_wheel; }
  // Where include and share really are. For conda's torch, that is the environment.
  [[nodiscard]] Path prefix() const { return cmake_folder ? parent(*cmake_folder, 3) : folder; }
};

}  // namespace accel
