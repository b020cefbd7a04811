"""Makes a built wheel fit for other machines. The helper's audit says what it lacks."""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from packaging.version import Version

from .cells import Cell
from .wheels import header_values
from .workshop import StepFailed, Workshop


def _set_run_paths(tree: Path, additions: Mapping[str, Sequence[str]], shop: Workshop) -> None:
    """Only what leads from the library's own folder means anything on another machine."""
    for file in tree.rglob("*.so*"):
        reading = subprocess.run(
            ["patchelf", "--print-rpath", file], env=shop.variables, capture_output=True, check=False
        )
        present = list(filter(None, reading.stdout.decode(errors="replace").strip().split(":")))
        kept = [entry for entry in present if entry.startswith(("$ORIGIN", "${ORIGIN}"))]
        wanted = list(dict.fromkeys([*kept, *additions.get(file.relative_to(tree).as_posix(), ())]))
        if wanted == present:
            continue
        shop.run("patchelf", "--remove-rpath", file)
        if wanted:
            # As auditwheel's is, so that LD_LIBRARY_PATH cannot put another toolkit's library first.
            shop.run("patchelf", "--force-rpath", "--set-rpath", ":".join(wanted), file)


def _set_metadata(tree: Path, version: str, requirements: Sequence[str]) -> None:
    [details] = tree.glob("*.dist-info")
    text = (details / "METADATA").read_bytes()
    present = header_values(text, "Requires-Dist")
    lines = [f"Version: {version}", *(f"Requires-Dist: {each}" for each in requirements if each not in present)]
    (details / "METADATA").write_bytes(re.sub(rb"(?m)^Version:.*", "\n".join(lines).encode(), text, count=1))
    for folder in [details, *tree.glob("*.data")]:
        folder.rename(tree / f"{folder.name.partition('-')[0]}-{version}{folder.suffix}")


def _pack(tree: Path, shop: Workshop) -> Path:
    (shop.folder / "repaired").mkdir(exist_ok=True)
    shop.run(sys.executable, "-m", "wheel", "pack", "-d", shop.folder / "repaired", tree)
    [wheel] = shop.folder.glob("repaired/*.whl")
    return wheel


def add_requirement(repaired: Path, name: str, shop: Workshop) -> None:
    [tree] = shop.folder.glob("unpacked/*")
    _set_metadata(tree, repaired.name.split("-")[1], [name])
    _pack(tree, shop)


def repair(built: Path, cell: Cell, shop: Workshop) -> tuple[Path, list[str]]:
    """Returns the new wheel, and the libraries of a driver that it links."""
    variant = shop.ask("check")["variant"]
    if not variant:
        raise StepFailed("the build has changed its own environment, so that no toolkit fits it any more")
    repairs = shop.ask("verify", "--ship", built, "--label", variant)["targets"][0]["repairs"]
    excluded = [f"--exclude={name}" for name in [*repairs["unbundled"], *repairs["drivers"]]]
    shop.run(sys.executable, "-m", "auditwheel", "repair", *excluded, "-w", shop.folder / "bundled", built)

    shop.run(
        sys.executable, "-m", "wheel", "unpack", "-d", shop.folder / "unpacked", *shop.folder.glob("bundled/*.whl")
    )
    [tree] = shop.folder.glob("unpacked/*")
    _set_run_paths(tree, repairs["run_paths"], shop)
    own = Version(built.name.split("-")[1])
    version = own.public if cell.is_main else shop.ask("package-version", "--base", own, "--channel=release")["version"]
    pin = shop.ask("package-requirements")["torch"]
    _set_metadata(tree, version, [*filter(None, [pin]), *repairs["requirements"]])
    return _pack(tree, shop), repairs["drivers"]
