// What a project says that it supports.
#pragma once

#include "model/request.h"
#include "vendors/registry.h"

namespace accel {

// One side of a range of toolkit versions. 12 stands for every 12.x.
struct VersionBound {
  string backend;  // empty: any
  string relation;
  Version version;
};
using Bounds = std::vector<VersionBound>;

// From text such as:  >=11.6, <13   or   cuda>=12.1,!=12.2; rocm >= 6.2
// A backend holds for the bounds that follow it. Nothing if the text is no such list.
optional<Bounds> parse_version_bounds(string_view text);

bool supports_toolkit(const Request& request, const Backend& backend, const Version& version);
// One at the edge of the project's range, which it must have given.
optional<Version> release_in_range(const Request& request, const Backend& backend);

// This vendor's part of the project's list; empty if it names none, which sets no limit.
Architectures supported_architectures(const Request& request, const Vendor& vendor);
// 9.0 and 9.0a are one device, and so are gfx90a and gfx90a:xnack-.
bool supports_architecture(const Architectures& supported, const Architecture& architecture);

}  // namespace accel
