"""For a setup.py with torch's ``CUDAExtension``: one choice for the compiler, the version and the version files."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from setuptools.command.build_py import build_py

from ._api import check, chosen_pin, export, exports, package_version, pinned
from ._build_step import build_step, follow_outer_torch
from ._helper import run

# setuptools takes sources by relative path only.
_FOLDER = Path("build", "accel-toolchain")


class _OuterTorch:
    """Finds torch in the user's environment, ahead of any that the frontend has installed for the build."""

    def __init__(self, site: str) -> None:
        self.site = site

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self.site]) if name in ("torch", "torchgen", "functorch") else None


def _let_setup_import_outer_torch() -> None:
    with build_step(shows_warnings=False):
        folder = None if "torch" in sys.modules else follow_outer_torch()
    if folder:
        sys.meta_path.insert(0, _OuterTorch(os.path.dirname(folder)))
        # For what torch itself imports.
        sys.path.append(os.path.dirname(folder))


# A setup.py imports torch before it calls prepare.
_let_setup_import_outer_torch()


@dataclass(frozen=True)
class Build:
    """What to hand to ``setup()`` and to the extension. For an sdist there is only a version."""

    version: str
    backend: str | None = None
    sources: tuple[str, ...] = ()
    include_dirs: tuple[str, ...] = ()
    build_py: type[build_py] = build_py
    install_requires: tuple[str, ...] = ()
    define_macros: tuple[tuple[str, str], ...] = ()


def _build_py_with_version_file(package: str) -> type[build_py]:
    class BuildPy(build_py):
        def run(self) -> None:
            super().run()
            folder = self.get_package_dir(package) if self.editable_mode else Path(self.build_lib, *package.split("."))
            self.mkpath(str(folder))
            shutil.copyfile(_FOLDER / "_version.py", Path(folder, "_version.py"))

    return BuildPy


@build_step(shows_warnings=not {"egg_info", "dist_info"} & set(sys.argv))
def prepare(
    package: str,
    version: str | None = None,
    *,
    prefix: str | None = None,
    flags: Mapping[str, object] | None = None,
    channel: str | None = None,
    no_local: bool = False,
    main_variant: str | None = None,
    pin: str | None = None,
    **options: object,
) -> Build:
    """Points this process at the chosen toolkit, and writes ``<package>/_version.py`` and ``<prefix>/version.h``.

    Without a version, setuptools-scm's is used. ``flags`` go into the build record. ``pin`` is ``"torch"`` or
    ``"runtime"``, and fills ``install_requires``.
    """
    if version is None:
        from setuptools_scm import get_version

        version = get_version()
    options.setdefault("need", os.environ.get("ACCEL_NEED") or "torch")
    # Frontends run egg_info before an sdist too, and that must work on a machine that cannot build.
    if "sdist" in sys.argv or ("egg_info" in sys.argv and not check(**options)):
        return Build(package_version(version, channel=channel, no_local=True))

    # The machine is probed once, here. The later steps read the choice from the folder.
    choice = exports({"out": _FOLDER, **options})
    version = package_version(
        version, channel=channel, no_local=no_local, main_variant=main_variant, from_=_FOLDER, **options
    )
    prefix = prefix or package.replace(".", "_").upper()
    source = _FOLDER / "build_record.cpp"
    files = {"header": _FOLDER / prefix.lower() / "version.h", "c_file": source, "python_file": _FOLDER / "_version.py"}
    run(
        "record", {"from": _FOLDER, "package_version": version, "exact": True, "prefix": prefix, "flag": flags, **files}
    )
    export(choice)
    return Build(
        version,
        choice["backend"],
        sources=(str(source),),
        include_dirs=(str(_FOLDER.resolve()),),
        build_py=_build_py_with_version_file(package),
        install_requires=tuple(pinned(chosen_pin(pin) or "none", from_=_FOLDER)),
        define_macros=tuple(tuple(definition.split("=", 1)) for definition in choice["definitions"]),
    )
