"""An index's pages: those of the simple repository API, and a front page for people."""

from __future__ import annotations

import hashlib
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from .wheels import WheelName, header_values

MARK = '<meta name="generator" content="accel-toolchain index 1">'


@dataclass(frozen=True)
class Folder:
    torch: str | None
    variant: str | None  # cu128
    title: str | None  # CUDA 12.8
    cxx11_abi: bool | None

    @property
    def name(self) -> str:
        abi = {None: None, True: "cxx11", False: "cxx98"}[self.cxx11_abi]
        return "-".join(filter(None, [self.torch and f"torch{self.torch}", self.variant, abi])) or "any"

    @property
    def runtime_text(self) -> str:
        abi = {None: "", True: ", new C++ ABI", False: ", old C++ ABI"}[self.cxx11_abi]
        return (self.title or "any") + abi


@dataclass(frozen=True)
class Listed:
    file: Path
    name: WheelName
    sha256: str
    metadata: bytes


def _page(title: str, links: Iterable[str]) -> str:
    head = f'<meta charset="utf-8">{MARK}<meta name="pypi:repository-version" content="1.0">'
    body = "<br>\n".join(links)
    title = f"<title>{escape(title)}</title>"
    return f"<!DOCTYPE html>\n<html>\n<head>{head}{title}</head>\n<body>\n{body}\n</body>\n</html>\n"


def _link(wheel: Listed, top: str) -> str:
    address = f"{top}wheels/{quote(wheel.file.name)}#sha256={wheel.sha256}"
    digest = hashlib.sha256(wheel.metadata).hexdigest()
    pythons = header_values(wheel.metadata, "Requires-Python")
    python = f' data-requires-python="{escape(pythons[0])}"' if pythons else ""
    return f'<a href="{address}" data-core-metadata="sha256={digest}"{python}>{escape(wheel.file.name)}</a>'


def list_of_wheels(project: str, wheels: Sequence[Listed]) -> str:
    return _page(project, (_link(wheel, "../../") for wheel in wheels))


def list_of_projects(folder: Folder, projects: Iterable[str]) -> str:
    return _page(folder.name, (f'<a href="{quote(name)}/">{escape(name)}</a>' for name in sorted(projects)))


def _row(folder: Folder, project: str, wheels: Sequence[Listed], base: str) -> str:
    # With its label, the version can come from no other index.
    versions = [wheel.name.version for wheel in wheels]
    newest = max(versions, key=lambda version: (not version.is_prerelease, version))
    start = escape(shlex.join(["pip", "install", f"{project}=={newest}", "--extra-index-url"]))
    files = "".join(f"<li>{_link(wheel, '')}</li>" for wheel in wheels)
    count = "1 file" if len(wheels) == 1 else f"{len(wheels)} files"
    return (
        f"<tr><td>{escape(folder.torch or 'any')}</td><td>{escape(folder.runtime_text)}</td>"
        f"<td><code>{start} {base}{quote(folder.name)}/</code>"
        f"<details><summary>{count}</summary><ul>{files}</ul></details></td></tr>"
    )


def front_page(folders: Mapping[Folder, Mapping[str, Sequence[Listed]]], url: str | None) -> str:
    base = escape(shlex.quote(url.strip().rstrip("/") + "/")) if url else '<span class="here">THIS-PAGE/</span>'
    rows = [_row(folder, name, wheels, base) for folder in folders for name, wheels in sorted(folders[folder].items())]
    projects = ", ".join(sorted({name for each in folders.values() for name in each}))
    template = Template(Path(__file__).with_name("front_page.html").read_text(encoding="utf-8"))
    return template.substitute(mark=MARK, projects=escape(projects), rows="\n".join(rows))
