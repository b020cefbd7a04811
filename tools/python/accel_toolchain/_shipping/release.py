"""release: every cell of the matrix, one after another."""

from __future__ import annotations

import hashlib
import importlib.util
import json
import os
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

from packaging.tags import compatible_tags, cpython_tags

from .._helper import AccelError
from . import lacks_extra, say
from .building import make_wheel, variables_for
from .cells import Cell, plan_cells
from .project import Project, Source, read_project, take_source
from .wheels import WheelName, digest_of, write_whole
from .workshop import StepFailed, Workshop

_RECEIPT_FORMAT = 1
_FLAGS = ("CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS", "TORCH_CUDA_ARCH_LIST", "PYTORCH_ROCM_ARCH")
_NO_PART_OF_A_WHEEL = ("ACCEL_HELPER", "ACCEL_PYTHON", "ACCEL_TIMEOUT", "ACCEL_TRACE", "ACCEL_BACKEND", "ACCEL_STORE")


@dataclass(frozen=True)
class Result:
    cell: Cell
    status: Literal["built", "kept", "covered", "failed"]
    wheel: str | None = None
    cause: str | None = None
    log: str | None = None
    seconds: int = 0


@dataclass(frozen=True)
class Release:
    project: Project
    source: Source
    out: Path

    def receipt(self, cell: Cell) -> Path:
        return self.out / ".release" / f"{cell.name}.json"

    def inputs_of(self, cell: Cell) -> str:
        settings = {name: value for name, value in self.project.settings.items() if name not in _NO_PART_OF_A_WHEEL}
        inputs = [self.source.digest, asdict(cell), settings, list(map(os.environ.get, _FLAGS))]
        return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()

    def kept_wheel(self, cell: Cell) -> str | None:
        """From an earlier run with the same source and settings, if it is still whole."""
        try:
            receipt = json.loads(self.receipt(cell).read_bytes())
            is_same = (receipt["format"], receipt["inputs"]) == (_RECEIPT_FORMAT, self.inputs_of(cell))
            return (
                str(receipt["wheel"])
                if is_same and digest_of(self.out / receipt["wheel"]) == receipt["sha256"]
                else None
            )
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def keep(self, cell: Cell, wheel: Path) -> None:
        receipt = {
            "format": _RECEIPT_FORMAT,
            "inputs": self.inputs_of(cell),
            "wheel": wheel.name,
            "sha256": digest_of(wheel),
        }
        os.replace(wheel, self.out / wheel.name)
        write_whole(self.receipt(cell), json.dumps(receipt).encode())


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    # A release that was killed has left its own.
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    import fcntl

    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise AccelError(f"another release is writing to {folder.parent}; wait, or name another --out") from None
        yield


def _covering_wheel(cell: Cell, earlier: Sequence[Result]) -> str | None:
    """A project need not have said that its wheel serves later Pythons."""
    version = (3, int(cell.python.rstrip("t").partition(".")[2]))
    abi = "cp" + cell.python.replace(".", "")
    taken = {(tag.interpreter, tag.abi) for tag in [*cpython_tags(version, [abi]), *compatible_tags(version)]}
    for result in earlier:
        name = WheelName.of(result.wheel or "")
        if name and result.cell.label == cell.label and taken & {(tag.interpreter, tag.abi) for tag in name.tags}:
            return result.wheel
    return None


def _make(release: Release, cell: Cell, earlier: Sequence[Result], position: str) -> Result:
    if kept := release.kept_wheel(cell):
        return Result(cell, "kept", kept)
    if covering := _covering_wheel(cell, earlier):
        return Result(cell, "covered", covering)
    log = release.receipt(cell).with_suffix(".log")
    log.write_text("")
    start = time.monotonic()
    with _scratch(release.out / ".release/work/cell") as folder:
        variables = variables_for(cell, release.project, folder)
        shop = Workshop(folder, log, variables, lambda step: say(f"{position} {cell.name}: {step}"))
        try:
            wheel = make_wheel(cell, release.source, shop)
            if wheel.name in [result.wheel for result in earlier]:
                raise StepFailed(f"another cell has made {wheel.name}; take a style that names torch and the runtime")
            release.keep(cell, wheel)
            result = Result(cell, "built", wheel.name)
        except (StepFailed, OSError) as failure:
            shop.show_step("failed\n" + textwrap.indent(str(failure), "    "))
            result = Result(cell, "failed", cause=str(failure))
    return replace(result, log=str(log), seconds=round(time.monotonic() - start))


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print("  ".join(text.ljust(width) for text, width in zip(row, widths)).rstrip())


def _print_plan(cells: Sequence[Cell], as_json: bool) -> None:
    if as_json:
        print(json.dumps({"schema": 1, "cells": list(map(asdict, cells))}, indent=2))
        return
    rows = [(cell.name, cell.torch or "none", cell.index or ("PyPI" if cell.torch else "")) for cell in cells]
    _print_table([("cell", "torch", "from"), *rows])


def _print_results(results: Sequence[Result], as_json: bool) -> None:
    if as_json:
        cells = [{**asdict(result.cell), **asdict(result)} for result in results]
        print(
            json.dumps(
                {"schema": 1, "cells": [{k: v for k, v in cell.items() if k != "cell"} for cell in cells]}, indent=2
            )
        )
        return
    rows = [
        (each.cell.name, each.status, f"{each.seconds} s" * bool(each.log), each.wheel or f"see {each.log}")
        for each in results
    ]
    _print_table([("cell", "result", "time", "wheel"), *rows])


def run(operands: Sequence[str], options: Mapping[str, str]) -> int:
    project = read_project(Path(operands[0] if operands else ".").resolve())
    if options.get("torch", "").strip().lower() == "none":
        project, options = replace(project, uses_torch=False), {**options, "torch": ""}
    elif options.get("torch") and project.settings.get("ACCEL_TORCH") != "none":
        project = replace(project, uses_torch=True)
    cells = plan_cells(project, options)
    if "dry-run" in options:
        _print_plan(cells, "json" in options)
        return 0
    if sys.platform != "linux":
        raise AccelError("release repairs wheels with auditwheel, so it runs on Linux alone; build each under exec")
    for tool in ("auditwheel", "wheel"):
        if importlib.util.find_spec(tool) is None:
            raise lacks_extra(tool)

    out = Path(options.get("out") or project.folder / "dist").expanduser().resolve()
    results: list[Result] = []
    with _alone_in(out / ".release"), _scratch(out / ".release/work") as folder:
        release = Release(project, take_source(project.folder, out, folder / "source"), out)
        for number, cell in enumerate(cells, 1):
            results.append(_make(release, cell, results, f"[{number}/{len(cells)}]"))
    _print_results(results, "json" in options)
    return int(any(result.status == "failed" for result in results))
