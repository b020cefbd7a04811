"""One function for each question. None holds a rule: they pass a request and read the answer."""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping, Sequence
from typing import Any

from ._helper import AccelError, ask, cmake_dir
from ._results import Answer, Device, Finding, Verdict, Verification, from_json

_log = logging.getLogger("accel_toolchain")


def settled(command: str, options: Mapping[str, object], operands: Sequence[str] = ()) -> Any:
    """The answer, after logging its warnings; raises on an error."""
    answer = ask(command, options, operands)
    findings = [from_json(Finding, finding) for finding in answer["findings"]]
    serious = [finding for finding in findings if finding.severity != "note"]
    if any(finding.severity == "error" for finding in serious):
        raise AccelError("\n".join(map(str, serious)), findings)
    for finding in serious:
        _log.warning("%s", finding)
    return answer


def check(**options: object) -> Verdict:
    """The verdict for building here. It is false, and nothing is raised, if a finding is an error."""
    return from_json(Verdict, ask("check", options))


def variant(**options: object) -> str:
    """The wheel suffix, such as ``+cu121``."""
    return str(settled("check", options)["variant"])


def package_version(base: object = None, **options: object) -> str:
    """The full PEP 440 version for a base, by default from git's tags."""
    return str(settled("package-version", {"base": base, **options})["version"])


def package_name(name: str, **options: object) -> str:
    """The name with the variant in it, such as ``cupy-cuda12x``."""
    return str(settled("package-name", options, [name])["name"])


def environment(**options: object) -> dict[str, str]:
    """The variables that make other tools take the chosen toolkit."""
    return dict(settled("env", options)["environment"])


def cmake_args(**options: object) -> list[str]:
    """The ``-D`` arguments that make a CMake project take the chosen toolkit."""
    return [*settled("env", options)["cmake_args"], f"-DAccelToolchain_DIR={cmake_dir()}"]


def devices(**options: object) -> tuple[Device, ...]:
    """The accelerators that a process started now would see."""
    return tuple(from_json(Device, device) for device in settled("devices", options)["devices"])


def has(*capabilities: str, **options: object) -> Answer:
    """Whether all hold, and if not, why. An unknown capability raises."""
    answer = from_json(Answer, ask("has", options, capabilities))
    for capability in answer.capabilities:
        if capability.holds is None:
            raise AccelError(str(capability.reason))
    return answer


def verify(target: str | os.PathLike[str], *, import_module: str | None = None, **options: object) -> Verification:
    """Holds an installed package, a wheel or a binary against this environment. False on an error."""
    return from_json(Verification, ask("verify", {"import": import_module, **options}, [os.fspath(target)]))
