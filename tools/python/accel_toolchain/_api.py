"""One function for each question. None holds a rule: they pass a request and read the answer."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from ._helper import AccelError, ask, cmake_dir, run
from ._results import Answer, Device, Finding, KernelArchitectures, Verdict, Verification, Verifications, from_json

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


def chosen_pin(setting: object) -> object:
    """The user's ACCEL_PIN overrides the project's setting."""
    return os.environ.get("ACCEL_PIN", "").strip().lower() or setting


def pinned(what: object, **options: object) -> list[str]:
    """The requirements that a wheel built here has: on ``"torch"``, or on the ``"runtime"`` and its libraries."""
    if what == "none":
        return []
    if what not in ("torch", "runtime"):
        raise AccelError(f"pin takes 'torch', 'runtime' or 'none', not {what!r}")
    answer = settled("package-requirements", options)
    return list(filter(None, [answer[what], *(answer["libraries"] if what == "runtime" else ())]))


def exports(options: Mapping[str, object]) -> Any:
    """What ``env`` answers, within the options of an ``env`` or ``exec`` that this process runs under."""
    return settled("env", {"keep_options": True, **options})


def environment(**options: object) -> dict[str, str]:
    """The variables that make other tools take the chosen toolkit. An earlier export that must go is empty."""
    choice = exports(options)
    return {**dict.fromkeys(choice["unset"], ""), **choice["environment"]}


def export(choice: Any) -> None:
    """Into this process."""
    for name in choice["unset"]:
        os.environ.pop(name, None)
    variables = choice["environment"]
    os.environ.update(variables)
    # torch reads its roots once, when this module is imported.
    imported = sys.modules.get("torch.utils.cpp_extension")
    for name, value in variables.items():
        if name.endswith("_HOME") and hasattr(imported, name):
            setattr(imported, name, value)


def activate(**options: object) -> Verdict:
    """Points this process at the chosen toolkit, for ``torch.utils.cpp_extension.load``. torch may be imported."""
    choice = exports(options)
    export(choice)
    if sys.platform == "win32":
        # Python does not look for an extension's DLLs on PATH.
        for folder in choice["dll_dirs"]:
            os.add_dll_directory(folder)
    return from_json(Verdict, choice)


def kernel_architectures(*supported: str, verdict: Verdict | None = None, **options: object) -> KernelArchitectures:
    """What a kernel that supports these is compiled for. With an earlier verdict, the machine is not probed again."""
    if verdict is None:
        verdict = from_json(Verdict, settled("check", options))
    if not verdict.architectures:
        return KernelArchitectures((), ())
    answer = run("kernel-flags", {"backend": verdict.backend, "arch": verdict.architectures}, supported)
    architectures, flags = (tuple(filter(None, line.split(";"))) for line in answer.split("\n")[:2])
    return KernelArchitectures(architectures, flags)


def cmake_args(**options: object) -> list[str]:
    """The ``-D`` arguments that make a CMake project take the chosen toolkit."""
    return [*exports(options)["cmake_args"], f"-DAccelToolchain_DIR={cmake_dir()}"]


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


def verify_all(*targets: str | os.PathLike[str], **options: object) -> Verifications:
    """The same for several. With none, for torch and each installed package that has code for it or for a GPU."""
    answer = ask("verify", options, [os.fspath(target) for target in targets])
    return from_json(Verifications, {"targets": [answer], **answer})
