"""The dynamic-metadata provider ``accel_toolchain``, which gives a wheel's version its variant."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._api import chosen_pin, package_version, pinned
from ._build_step import build_step, follow_outer_torch
from ._helper import AccelError, option_text, project_variables

_OWN_SETTINGS = ("version", "pin")


class Provider:
    """Adds the variant to the ``version`` setting, else to an earlier provider's version, else to git's."""

    _state = "wheel"

    def build_state(self, build_state: str) -> None:
        self._state = build_state

    def dynamic_metadata(self, settings: Mapping[str, Any], project: Mapping[str, Any]) -> dict[str, Any]:
        lists = Path("CMakeLists.txt")
        cmake_will_warn = lists.is_file() and b"AccelToolchain" in lists.read_bytes()
        with build_step(shows_warnings=self._state in ("wheel", "editable") and not cmake_will_warn):
            return self._fields(settings, project)

    def _fields(self, settings: Mapping[str, Any], project: Mapping[str, Any]) -> dict[str, Any]:
        variables = project_variables()
        for name, value in settings.items():
            if name not in variables and name not in _OWN_SETTINGS:
                known = ", ".join([*_OWN_SETTINGS, *variables])
                raise AccelError(f"the accel_toolchain provider has no setting {name!r}; it has {known}")
            # CMake starts from this process, so it is given the same request. The user's own variables win.
            if name in variables and not os.environ.get(variables[name]):
                os.environ[variables[name]] = option_text(name, value)
        is_sdist = self._state == "sdist"
        follow_outer_torch()
        version = package_version(settings.get("version", project.get("version")), no_local=is_sdist)
        pin = chosen_pin(settings.get("pin"))
        if pin is None:
            return {"version": version}
        if "pin" not in settings and "dependencies" not in project.get("dynamic", ()):
            raise AccelError('ACCEL_PIN is set, but "dependencies" is not under dynamic in pyproject.toml')
        return {"version": version, "dependencies": [] if is_sdist else pinned(pin)}

    def dynamic_wheel(self, settings: Mapping[str, Any]) -> dict[str, bool]:
        """An sdist cannot say what its wheels will be built with."""
        return {"dependencies": chosen_pin(settings.get("pin")) is not None}
