"""What a wheel's name and metadata say."""

from __future__ import annotations

import hashlib
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from email.parser import BytesHeaderParser
from pathlib import Path
from typing import IO, Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.tags import Tag
from packaging.utils import BuildTag, canonicalize_name, parse_wheel_filename
from packaging.version import Version

from .._helper import AccelError, ask


@dataclass(frozen=True)
class WheelName:
    project: str
    version: Version
    build: BuildTag
    tags: frozenset[Tag]

    @classmethod
    def of(cls, file_name: str) -> WheelName | None:
        try:
            return cls(*parse_wheel_filename(file_name))
        except ValueError:
            return None


def read_metadata(wheel: Path | IO[bytes]) -> bytes:
    try:
        with zipfile.ZipFile(wheel) as archive:
            [name] = [name for name in archive.namelist() if name.partition(".dist-info")[2] == "/METADATA"]
            return archive.read(name)
    except (zipfile.BadZipFile, zlib.error, ValueError):
        raise AccelError(f"{wheel} is not a whole wheel; build or download it again") from None


def header_values(metadata: bytes, name: str) -> list[str]:
    return [str(value) for value in BytesHeaderParser().parsebytes(metadata).get_all(name, [])]


def torch_bounds(requirements: Iterable[str], markers: Mapping[str, str] | None = None) -> SpecifierSet:
    """What these ask of torch, apart from extras."""
    bounds = SpecifierSet(prereleases=True)
    for text in requirements:
        try:
            requirement = Requirement(text)
        except InvalidRequirement:
            continue
        holds = requirement.marker is None or requirement.marker.evaluate({**(markers or {}), "extra": ""})
        if canonicalize_name(requirement.name) == "torch" and holds:
            bounds &= requirement.specifier
    return bounds


def minor_of(version: str) -> str:
    return ".".join(map(str, Version(version).release[:2]))


def digest_of(file: Path, method: str = "sha256") -> str:
    digest = hashlib.new(method)
    with file.open("rb") as content:
        while block := content.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


@contextmanager
def part_of(file: Path) -> Iterator[Path]:
    """Where to write, so that the file appears whole or not at all."""
    file.parent.mkdir(parents=True, exist_ok=True)
    part = file.with_name(f".{file.name}.part")
    try:
        yield part
        os.replace(part, file)
    finally:
        part.unlink(missing_ok=True)


def write_whole(file: Path, content: bytes) -> None:
    with part_of(file) as part:
        part.write_bytes(content)


def ask_about_names(question: Mapping[str, object], **options: object) -> Any:
    """The helper reads labels and judges them. There can be more than a command line holds."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "names.json")
        file.write_text(json.dumps(question))
        return ask("judge-wheels", options, [str(file)])
