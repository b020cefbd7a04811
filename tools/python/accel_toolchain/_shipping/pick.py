"""pick NAME --from PLACE: the prebuilt wheel that fits the installed torch."""

from __future__ import annotations

import hashlib
import json
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from .._helper import AccelError, helper_path
from . import UsageError, say
from .fetching import download, shown
from .links import Link, find_links, metadata_of
from .wheels import ask_about_names, digest_of, header_values, torch_bounds

_MOST_REASONS = 8
_MOST_SILENT = 5


@dataclass
class Candidate:
    link: Link
    label: Mapping[str, Any]  # the helper's reading of it
    lost: str | None
    is_pinned: bool = False

    def rank(self) -> tuple[Any, ...]:
        """Greater is better."""
        name = self.link.name
        return (
            Version(name.version.public),
            bool(self.label["torch"]),
            -self.label["distance"],
            name.version,
            name.build,
        )


def _judge(project: str, links: Sequence[Link]) -> tuple[Any, list[Candidate]]:
    labels = [(link.name.version.local or "", link.folders) for link in links]
    distinct_labels = list(dict.fromkeys(labels))
    distinct_tags = list(dict.fromkeys(link.name.tags for link in links))
    question = {"project": project, "labels": distinct_labels, "tags": [list(map(str, each)) for each in distinct_tags]}
    machine = ask_about_names(question)
    read = dict(zip(distinct_labels, machine["labels"]))
    unfit = dict(zip(distinct_tags, machine["tags"]))
    return machine, [
        Candidate(link, read[label], read[label]["lost"] or unfit[link.name.tags]) for link, label in zip(links, labels)
    ]


def _takes_python(bounds: str, machine: Any) -> bool:
    try:
        return SpecifierSet(bounds).contains(machine["markers"]["python_full_version"], prereleases=True)
    except InvalidSpecifier:
        # Installers pass over such a line too.
        return True


def _read_requirements(candidate: Candidate, machine: Any) -> None:
    metadata = metadata_of(candidate.link) or b""
    python = "".join(header_values(metadata, "Requires-Python")[:1]) or candidate.link.requires_python
    pin = torch_bounds(header_values(metadata, "Requires-Dist"), machine["markers"])
    candidate.is_pinned = bool(pin)
    if not _takes_python(python, machine):
        candidate.lost = f"it needs Python {python}"
    elif not pin.contains(machine["torch_version"], prereleases=True):
        candidate.lost = f"it requires torch{pin}"


def _names_its_torch(candidate: Candidate) -> bool:
    return bool(candidate.label["torch"]) or candidate.is_pinned or _is_pure(candidate)


def _is_pure(candidate: Candidate) -> bool:
    return all(tag.platform == "any" for tag in candidate.link.name.tags)


def _choose(candidates: Sequence[Candidate], machine: Any) -> Candidate | None:
    """One that says that it fits beats a newer one that says nothing. Metadata may take a request, so few are read."""
    fitting = sorted((each for each in candidates if not each.lost), key=Candidate.rank, reverse=True)
    fitting.sort(key=lambda each: each.link.name.version.is_prerelease)
    silent: list[Candidate] = []
    winner = None
    for candidate in fitting:
        _read_requirements(candidate, machine)
        if not candidate.lost and _names_its_torch(candidate):
            winner = candidate
        elif not candidate.lost:
            silent.append(candidate)
        if winner or len(silent) == _MOST_SILENT:
            break
    for candidate in silent if winner else ():
        candidate.lost = "nothing says which torch it is for"
    winner = winner or next(iter(silent), None)
    for candidate in fitting:
        if candidate is not winner:
            candidate.lost = candidate.lost or "another is newer, or fits better"
    return winner


def _doubt(winner: Candidate) -> str | None:
    unnamed = [] if _names_its_torch(winner) else ["torch"]
    unnamed += [] if winner.label["backend"] or _is_pure(winner) else ["runtime"]
    return f"Nothing says which {' or '.join(unnamed)} it is for. --run verifies it first" if unnamed else None


def _commands(machine: Any, wheel: str) -> list[list[str]]:
    return [[wheel if word == "WHEEL" else word for word in words] for words in machine["install"]]


def _line(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _report(machine: Any, losers: Mapping[str, list[str]], winner: Candidate | None, project: str) -> None:
    lines = [f"For {machine['machine']}"]
    lines += ["Passed over:"] if losers else []
    reasons = list(losers.items())
    for reason, names in reasons[:_MOST_REASONS]:
        more = f" and {len(names) - 1} more" if len(names) > 1 else ""
        lines.append(f"  {names[0]}{more}: {reason}")
    if len(reasons) > _MOST_REASONS:
        lines.append(f"  and {sum(len(names) for _, names in reasons[_MOST_REASONS:])} more, which --json lists")
    if winner:
        lines += filter(None, [f"Take {winner.link.file_name}", _doubt(winner)])
    else:
        start = f"None of the wheels of {project} fits" if losers else f"No wheel of {project} is there"
        lines += [f"{start}. Build one, with its source in place of the name if that is not on PyPI:"]
        lines += [f"  {machine['build']}"]
    # Some of this is a stranger's text.
    say("\n".join("".join(filter(str.isprintable, line)) for line in lines))


def _check_hash(file: Path, link: Link) -> None:
    method, _, wanted = urlsplit(link.url).fragment.partition("=")
    if method not in hashlib.algorithms_guaranteed or method.startswith("shake"):
        return
    if digest_of(file, method) != wanted.lower():
        raise AccelError(f"{link.file_name} does not have the {method} that its page gives, so nothing was installed")


def _succeeds(*words: str | Path) -> bool:
    return subprocess.run(words, stdout=sys.stderr, check=False).returncode == 0


def _install(link: Link, machine: Any) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = link.path or Path(folder, link.file_name)
        if not link.path:
            with file.open("wb") as content:
                download(link.url, link.place, content)
        _check_hash(file, link)
        if not _succeeds(helper_path(), "verify", "--before-install", file):
            raise AccelError(f"{link.file_name} would not work here, so nothing was installed")
        # A project records where it came from, and this copy will be gone.
        for words in _commands(machine, link.url if machine["is_recorded"] else str(file)):
            if not _succeeds(*words):
                raise AccelError("the installer has failed; its own words are above")
    if not _succeeds(helper_path(), "verify", link.name.project):
        raise AccelError(f"{link.file_name} is installed, but does not load")


def run(operands: Sequence[str], options: Mapping[str, str]) -> int:
    try:
        project = canonicalize_name(operands[0].strip(), validate=True)
    except ValueError:
        raise UsageError(f"pick takes a package's name, without a version, not {operands[0]!r}") from None
    places = [place.strip() for place in [*options["from"].split(";"), *operands[1:]] if place.strip()]
    machine, candidates = _judge(project, [link for place in places for link in find_links(place, project)])
    winner = _choose(candidates, machine)

    # The near misses come first.
    losers: dict[str, list[str]] = defaultdict(list)
    for each in sorted(candidates, key=lambda each: (not each.label["lost"], each.rank()), reverse=True):
        if each.lost:
            losers[each.lost].append(each.link.file_name)
    address = winner and (str(winner.link.path) if winner.link.path else shown(winner.link.url))
    lines = list(map(_line, _commands(machine, address))) if address else []
    if "json" in options:
        answer = {"schema": 1, "wheel": winner and winner.link.file_name, "url": winner and shown(winner.link.url)}
        passed_over = [{"reason": reason, "wheels": names} for reason, names in losers.items()]
        rest = {"commands": lines or [machine["build"]], "doubt": winner and _doubt(winner), "passed_over": passed_over}
        print(json.dumps({**answer, **rest}, indent=2), flush=True)
    else:
        _report(machine, losers, winner, project)
        print(*lines, sep="\n", end="\n" * bool(lines), flush=True)
    if winner and "run" in options:
        _install(winner.link, machine)
    return 0 if winner else 1
