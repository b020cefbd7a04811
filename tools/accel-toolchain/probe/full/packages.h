// Installed Python distributions, from their metadata.
#pragma once

#include "model/torch.h"
#include "probe/probe.h"

namespace accel {

// Lower case with `_` between words, so that equal names compare equal. A requirement's version is cut off.
string package_key(string_view name);
// The name in a requirement such as  torch (>=2.3.0); python_version < "3.13"
string required_package(string_view requirement);
// Its lower bound, if it has one with >=.
optional<Version> required_floor(string_view requirement);

// The .dist-info or .egg-info of each installed distribution, by package_key.
StringMap installed_packages(Probe& probe, const Paths& module_path);

// The start of its METADATA or PKG-INFO, with line feeds whatever ended its lines. The file itself may be named.
string metadata_text(Probe& probe, const Path& metadata_folder);
optional<string> metadata_version(Probe& probe, const Path& metadata_folder);

// What markers are held against.
StringMap marker_variables(const Python& python, const Platform& platform);
// What a distribution requires with these extras, each without its marker.
Strings requirements_of(Probe& probe, const Path& metadata_folder, const Strings& extras, const StringMap& variables);

}  // namespace accel
