// Looking out of a build frontend's temporary environment, at the user's own.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"

namespace accel {

// Adds the user's own Python and torch, with the frontend's changes to the environment undone.
void probe_isolation(Probe& probe, const Request& request, Snapshot& snapshot);
// Whether an isolated build is to take the user's own torch: the project admits that, and the user has not chosen the
// other.
bool can_follow_outer_torch(Probe& probe, const Request& request, const Snapshot& snapshot);

// Those of the project in this folder, without torch, which has findings of its own, and with setuptools unless
// another build-backend is named.
Strings declared_build_requirements(Probe& probe, const Path& interpreter, const Path& project);

// An older one, as `python -m venv` installs up to Python 3.11, needs the package `wheel` for that.
constexpr const char* setuptools_that_builds_wheels = "setuptools>=70.1";

// Where setuptools is among the requirements, adds what lets it build a wheel.
void add_wheel_builder(Strings& requirements);

}  // namespace accel
