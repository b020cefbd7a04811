// Which runtime a build must fit, and who demands it. The choice, the variant and the fixes rest on this alone.
#pragma once

#include "base/paths.h"
#include "base/version.h"
#include "model/backend.h"

namespace accel {

// What a framework's files ask of a toolkit and of a host compiler.
struct Requirements {
  Strings libraries;                 // of the toolkit, which its headers and CMake files need
  Strings header_libraries;          // those of them that its device headers include
  Strings cmake_libraries;           // more that its CMake files link, unless a project works around that
  optional<Version> oldest_toolkit;  // that its CMake files take
  optional<Version> oldest_libc;     // that its wheel is tagged for
  optional<Integer> oldest_gcc;      // the majors below which its headers stop
  optional<Integer> oldest_clang;
  optional<Integer> cxx_standard;
  Strings architectures;         // those it carries code for
  StringMap architecture_names;  // what it means by a generation's name, in lower case
};

struct Demand : Requirements {
  string framework;  // "torch"
  Version version;
  Path folder;
  optional<Path> conda_prefix;  // if conda installed it
  optional<bool> cxx11_abi;

  Backend backend;
  optional<Version> release;      // of the runtime, which names the wheel
  optional<Version> api_version;  // what a toolkit's must agree with
  // In place of those two: a release that is only recommended, and by whom.
  optional<Version> paired_release;
  string paired_by;

  // "torch 2.5.1+cu124"
  [[nodiscard]] string title() const { return format("{} {}", {framework, version.text}); }
};

// An installed framework other than torch.
struct Framework {
  string name;
  Version version{};
  Path folder{};  // that it is installed in
  Backend backend = Backend::cpu();
  optional<Version> release{};  // of its runtime; often the major alone
  Strings architectures{};
  Strings distributions{};  // that bring that runtime
};

// All that a handler for JAX's foreign function interface is built with.
struct JaxHeaders {
  Path folder;
  Version ffi;  // JAX refuses a handler of a later one than its own
};

}  // namespace accel
