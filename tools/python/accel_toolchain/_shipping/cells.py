"""A release's matrix: the published torches, cut to what the project supports."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import Version

from .._helper import AccelError, ask
from . import UsageError
from .project import Project
from .wheels import minor_of

_USUAL_MINORS = 3


@dataclass(frozen=True)
class Cell:
    name: str
    torch: str | None  # as it is installed, such as 2.10.0+cu126
    index: str | None  # None for PyPI
    backend: str
    runtime: str | None
    python: str
    label: str  # of the wheel's version
    is_main: bool = False  # and so goes without that label


def items_of(text: str) -> list[str]:
    """Blanks separate too, except around a relation or a plus."""
    tight = re.sub(r"\s*\+\s*|(?<=[<>=])\s+", lambda found: found[0].strip(), text.lower())
    return re.findall(r"""[^\s,;"'\[\]]+""", tight)


def _named(item: str, builds: Sequence[Any]) -> list[Any]:
    """2.10, 2.10.0, 2.10+cu128 or >=2.9."""
    bounds, _, label = re.sub(r"^(torch)?(==|-|v)?", "", item).partition("+")
    try:
        wanted = SpecifierSet(f"=={bounds.removesuffix('.*')}.*" if bounds[:1].isdigit() else bounds)
    except InvalidSpecifier:
        raise UsageError(f"--torch takes a list such as 2.9,2.10+cu128 or >=2.9, not {item!r}") from None
    releases = [build for build in builds if build["version"] in wanted]
    found = [build for build in releases if label in ("", build["variant"], build["label"])]
    if not found:
        known = dict.fromkeys(
            build["variant"] if releases else minor_of(build["version"]) for build in releases or builds
        )
        raise AccelError(f"no torch {item} is known for this platform and project; there are {', '.join(known)}")
    return found


def _wanted_builds(project: Project, torches: str | None) -> list[Any]:
    table = ask(
        "pick", {"list": True, "supported_toolkits": project.settings.get("ACCEL_SUPPORTED_TOOLKITS")}, ["torch"]
    )
    # A build with neither is a board's own.
    builds = [build for build in table["builds"] if build["label"] or build["on_pypi"]]
    builds = [
        build for build in builds if build["platform"] == table["platform"] and build["version"] in project.torches
    ]
    if floor := project.settings.get("ACCEL_STABLE_ABI", "").strip():
        if not re.fullmatch(r"\d+(\.\d+)+", floor):
            raise UsageError(f"the stable ABI is named by a torch release such as 2.10, not {floor!r}")
        builds = [build for build in builds if build["version"] in SpecifierSet(f">={floor}")]
    backends = [name for name in items_of(project.settings.get("ACCEL_BACKEND", "")) if name != "auto"] or ["cuda"]
    known = sorted({build["backend"] for build in table["builds"]})
    if not set(backends) <= set(known):
        raise UsageError(f"release takes the backends {', '.join(known)}, not {', '.join(backends)}")
    usual = [build for build in builds if build["backend"] in backends]
    if torches:
        return [build for item in items_of(torches) for build in _named(item, builds if "+" in item else usual)]
    minors = sorted({minor_of(build["version"]) for build in usual}, key=Version)
    return [build for build in usual if floor or minor_of(build["version"]) in minors[-_USUAL_MINORS:]]


def _pythons(build: Any, project: Project, named: Sequence[str]) -> list[str]:
    offered = build["pythons"] if project.uses_torch else named or build["pythons"]
    usable = [name for name in offered if any(project.pythons.filter(f"{name.rstrip('t')}.{n}" for n in (0, 99)))]
    chosen = [name for name in usable if (name in named if named else not name.endswith("t"))]
    if not project.serves_later_pythons:
        return chosen
    # A free-threaded Python takes no abi3 wheel.
    return [name for name in chosen if not name.endswith("t")][:1] + [name for name in chosen if name.endswith("t")]


def _axis(build: Any, project: Project) -> tuple[str | None, str]:
    """The torch minor and the runtime that tell its wheel from the others."""
    serves_all = not project.uses_torch or "ACCEL_STABLE_ABI" in project.settings
    runtime = build["variant"]
    if project.settings.get("ACCEL_STYLE") == "flash-attn" and build["backend"] == "cuda":
        runtime = build["runtime"].partition(".")[0]
    return None if serves_all else minor_of(build["version"]), runtime


def _cell(build: Any, python: str, project: Project) -> Cell:
    minor, _ = _axis(build, project)
    label = build["variant"] + (f"torch{minor}" if minor else "")
    torch = build["version"] if build["on_pypi"] else f"{build['version']}+{build['label']}"
    index = None if build["on_pypi"] else build["index"]
    if not project.uses_torch:
        torch = index = None
    return Cell(f"{label}-py{python}", torch, index, build["backend"], build["runtime"], python, label)


def plan_cells(project: Project, options: Mapping[str, str]) -> list[Cell]:
    named = [re.sub(r"^(python|cp|py)?3\.?", "3.", item) for item in items_of(options.get("pythons", ""))]
    if not all(re.fullmatch(r"3\.\d+t?", name) for name in named):
        raise UsageError(f"--pythons takes a list such as 3.11,3.13t, not {options['pythons']!r}")
    named.sort(key=lambda name: Version(name.rstrip("t")))
    builds = _wanted_builds(project, options.get("torch"))
    # For each minor its last patch. A wheel for many torches is built with the oldest of them.
    builds.sort(key=lambda build: (Version(build["version"]), build["on_pypi"]), reverse=True)
    builds.sort(key=lambda build: Version(minor_of(build["version"])))
    chosen: dict[tuple[str | None, str], Any] = {}
    for build in builds:
        if _pythons(build, project, named):
            chosen.setdefault(_axis(build, project), build)

    main = project.settings.get("ACCEL_MAIN_VARIANT", "").lstrip("+").lower()
    main_build = next((build for build in reversed(chosen.values()) if build["variant"] == main), None)
    cells = [
        replace(_cell(build, python, project), is_main=build is main_build)
        for build in chosen.values()
        for python in _pythons(build, project, named)
    ]
    lacking = [name for name in named if project.uses_torch and not any(name in build["pythons"] for build in builds)]
    if lacking or not cells:
        raise AccelError(
            f"no published torch suits both this project and Python {', '.join(lacking or named) or project.pythons}; "
            "see pick torch --list, and name others with --torch or --pythons"
        )
    only = items_of(options.get("only", ""))
    if unknown := set(only) - {cell.name for cell in cells}:
        raise UsageError(f"there is no cell {', '.join(sorted(unknown))}; --dry-run lists them")
    return [cell for cell in cells if not only or cell.name in only]
