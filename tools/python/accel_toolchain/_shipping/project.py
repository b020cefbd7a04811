"""What a project's files say about its matrix, and a clean copy of them. None of its code is run."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from .._helper import AccelError, option_text, project_variables
from .wheels import digest_of, torch_bounds

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_LEFTOVERS = shutil.ignore_patterns("__pycache__", "*.egg-info", "*.cpython-*.so", "*.abi3.so")


@dataclass(frozen=True)
class Project:
    folder: Path
    settings: Mapping[str, str]  # the provider's as ACCEL_ variables, beneath the user's own
    uses_torch: bool
    torches: SpecifierSet
    pythons: SpecifierSet
    serves_later_pythons: bool


def _text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else ""


def _provider_settings(tools: Any) -> dict[str, str]:
    variables = project_variables()
    settings = {}
    for provider in tools.get("dynamic-metadata", ()):
        for name, value in provider.items():
            if provider.get("provider") == "accel_toolchain" and name in variables:
                settings[variables[name]] = option_text(name, value)
    return settings


def _read(folder: Path) -> Project:
    table = tomllib.loads(_text_of(folder / "pyproject.toml"))
    about, tools = table.get("project", {}), table.get("tool", {})
    script = _text_of(folder / "setup.py") + _text_of(folder / "setup.cfg")
    requirements = [*table.get("build-system", {}).get("requires", ()), *about.get("dependencies", ())]
    requirements += re.findall(r"""["'](torch\s*[<>=~!][^"'{}]*)["']""", script)
    users = {name: value for name, value in os.environ.items() if name.startswith("ACCEL_") and value.strip()}
    settings = {**_provider_settings(tools), **users}

    # A comment's mention does not count.
    build_files = re.sub(r"#.*", "", script + _text_of(folder / "CMakeLists.txt") + _text_of(folder / "meson.build"))
    mentions = " ".join([*requirements, settings.get("ACCEL_NEED", ""), build_files])
    uses_torch = "torch" in mentions.lower() and settings.get("ACCEL_TORCH") != "none"

    in_script = re.findall(r"""python_requires\s*=\s*["']?([<>=~!][\d.*<>=~!, ]*[\d*])""", script)
    pythons = SpecifierSet(about.get("requires-python") or "".join(in_script[:1]))
    api = tools.get("scikit-build", {}).get("wheel", {}).get("py-api", "")
    api = api or tools.get("distutils", {}).get("bdist_wheel", {}).get("py-limited-api", "")
    api = api or "".join(re.findall(r"""py_limited_api["']?\s*[=:]\s*["']?(cp3\d+)""", script)[:1])
    if api.startswith("cp3"):
        pythons &= f">=3.{api[3:]}"
    return Project(folder, settings, uses_torch, torch_bounds(requirements), pythons, bool(api))


def read_project(folder: Path) -> Project:
    if not (folder / "pyproject.toml").is_file() and not (folder / "setup.py").is_file():
        raise AccelError(f"{folder} has neither pyproject.toml nor setup.py; name the project's folder")
    try:
        return _read(folder)
    except (tomllib.TOMLDecodeError, InvalidSpecifier, AttributeError, TypeError) as error:
        raise AccelError(f"the project's settings in {folder} are malformed: {error}") from None


def _git(folder: Path, *words: str) -> str:
    """Empty outside a repository."""
    if not shutil.which("git"):
        return ""
    return os.fsdecode(subprocess.run(["git", "-C", folder, *words], capture_output=True, check=False).stdout)


@dataclass(frozen=True)
class Source:
    """Every cell copies this, so an edit during the release reaches none of them."""

    top: Path
    project: Path  # beneath the top
    digest: str


def take_source(folder: Path, out: Path, place: Path) -> Source:
    """With the whole repository, whose tags and other folders a build may use, and without what earlier builds left."""
    is_tracked = bool(_git(folder, "ls-files", "pyproject.toml", "setup.py"))
    top = Path(_git(folder, "rev-parse", "--show-toplevel").rstrip("\n")) if is_tracked else folder
    ignored = _git(top, "ls-files", "-zoi", "--exclude-standard", "--directory") if is_tracked else ""
    left_out = {out, out / place.relative_to(out).parts[0], *(top / name for name in ignored.split("\0") if name)}
    left_out |= {folder / name for name in ("build", "dist") if not _git(folder, "ls-files", name)}

    def leave_out(parent: str, names: list[str]) -> set[str]:
        paths = [Path(parent, name) for name in names]
        unwanted = {path.name for path in paths if path in left_out or (path / "pyvenv.cfg").exists()}
        wheels = {name for name in names if Path(parent) == out and name.endswith(".whl")}
        return unwanted | wheels | _LEFTOVERS(parent, names)

    shutil.copytree(top, place, symlinks=True, ignore=leave_out)
    digest = hashlib.sha256(_git(top, "describe", "--tags", "--always").encode())
    for file in sorted(place.rglob("*")):
        name = file.relative_to(place)
        if file.is_file() and ".git" not in name.parts:
            digest.update(os.fsencode(f"{name}\0{digest_of(file)}"))
    return Source(place, folder.relative_to(top), digest.hexdigest())
