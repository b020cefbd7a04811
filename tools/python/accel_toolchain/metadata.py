"""The dynamic-metadata provider ``accel_toolchain``, which gives a wheel's version its variant."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from ._api import package_version
from ._helper import AccelError, option_text

_SETTINGS = ("version", "channel", "no-local", "style", "label", "backend", "torch", "need", "arch", "strict", "allow")


class Provider:
    """Adds the variant to the ``version`` setting, else to an earlier provider's version, else to git's."""

    _is_sdist = False

    def build_state(self, build_state: str) -> None:
        self._is_sdist = build_state == "sdist"

    def dynamic_metadata(self, settings: Mapping[str, Any], project: Mapping[str, Any]) -> dict[str, str]:
        for name, value in settings.items():
            if name not in _SETTINGS:
                raise AccelError(f"the accel_toolchain provider has no setting {name!r}; it has {', '.join(_SETTINGS)}")
            # CMake starts from this process, so it is given the same request. The user's own variables win.
            variable = "ACCEL_" + name.upper().replace("-", "_")
            if name != "version" and not os.environ.get(variable):
                os.environ[variable] = option_text(name, value)
        return {"version": package_version(settings.get("version", project.get("version")), no_local=self._is_sdist)}
