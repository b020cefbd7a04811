// The builds of torch that are published.
#pragma once

#include "model/torch.h"

namespace accel {

// One release, for one runtime and one platform.
struct TorchBuild {
  optional<Version> version;  // conda's solver chooses it
  Backend backend;
  optional<Version> runtime{};
  string platform{};  // "linux-x86_64"
  Strings architectures{};
  Strings pythons{};  // "3.13", "3.13t"
  optional<Version> oldest_libc{};
  StringMap companions{};  // the version of each that goes with it; empty for one that has no such build

  string label{};  // the local version in its index, if it has one there
  string index{};  // empty for one that is only on PyPI
  bool is_on_pypi = false;
  bool is_split_by_device = false;    // into extras, such as device-NAME
  bool takes_system_runtime = false;  // so no other minor will do
  bool is_only_listed = false;        // by the installed torch, and never published

  string conda_build{};             // in place of a wheel: the pattern of its build string
  optional<Version> conda_since{};  // the first release that has it

  // "torch 2.14.1+cu126"
  [[nodiscard]] string title() const;
};

using TorchBuilds = std::vector<TorchBuild>;

struct TorchTable {
  string date;
  Integer trusted_until = 0;  // in seconds since 1970; by then another release is likely
  Strings companions;         // the packages that must be built for the very torch
  // The newest first. What this torch says of its own release outranks the table.
  TorchBuilds (*builds)(const Probed<Torch>& installed) = nullptr;
};

}  // namespace accel
