// Looking out of a build frontend's temporary environment, at the user's own.
#pragma once

#include "model/snapshot.h"
#include "probe/probe.h"

namespace accel {

// Nothing unless `python` is the temporary one of an isolated build.
optional<Isolation> find_isolation(Probe& probe, const Request& request, const Path& interpreter, const Python& python);

// The user's own Python, with the frontend's changes to the environment undone.
Probed<Python> ask_python_outside(Probe& probe, const Isolation& isolation);

// From pyproject.toml:
//   [build-system]
//   requires = ["setuptools>=70", 'torch']  # a comment
Strings parse_build_requirements(string_view pyproject);
// The same without torch, which has findings of its own, and with setuptools unless another build-backend is named.
Strings declared_build_requirements(string_view pyproject);

// An older one, as `python -m venv` installs up to Python 3.11, needs the package `wheel` for that.
constexpr const char* setuptools_that_builds_wheels = "setuptools>=70.1";

// Where setuptools is among the requirements, adds what lets it build a wheel.
void add_wheel_builder(Strings& requirements);

}  // namespace accel
