"""The wheels that a folder, a page of links or an index offers."""

from __future__ import annotations

import html
import http.client
import io
import os
import re
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from packaging.utils import canonicalize_name

from .._helper import AccelError
from .fetching import RemoteFile, read_page, shown
from .wheels import WheelName, read_metadata

_MOST_RELEASES = 10
# html.parser takes a third of a second for 5,000 links.
_ANCHOR = re.compile(r"""<a\s((?:"[^"]*"|'[^']*'|[^'"<>])*)>""", re.I)
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")


@dataclass(frozen=True)
class Link:
    file_name: str
    name: WheelName
    url: str  # with its hash, if the page gives one
    folders: str  # which may name its torch
    place: str
    requires_python: str = ""
    has_metadata: bool = False

    @property
    def path(self) -> Path | None:
        parts = urlsplit(self.url)
        return Path(urllib.request.url2pathname(parts.path)) if parts.scheme == "file" else None


def _links_on(page: bytes, address: str, place: str, project: str) -> list[Link]:
    links = []
    is_remote = not address.startswith("file:")
    for anchor in _ANCHOR.findall(page.decode(errors="replace")):
        attributes = {key.lower(): html.unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(anchor)}
        href = attributes.get("href", "").strip()
        file_name = unquote(href.partition("#")[0].partition("?")[0].rpartition("/")[2])
        name = WheelName.of(file_name)
        if not name or name.project != project or "data-yanked" in attributes or re.search(r"[/\\\0-\x1f]", file_name):
            continue
        url = urljoin(address, href)
        if is_remote and not url.startswith(("http:", "https:")):
            continue
        folders = unquote(urlsplit(url).path.rpartition("/")[0]) if is_remote else ""
        metadata = attributes.get("data-core-metadata", attributes.get("data-dist-info-metadata", "false"))
        python = attributes.get("data-requires-python", "")
        links.append(Link(file_name, name, url, folders, place, python, metadata != "false"))
    return links


def _on_server(place: str, project: str) -> list[Link]:
    parts = urlsplit(place)
    addresses = [place]
    # An index's own page lists every project, which can take long.
    if not parts.path.endswith((".html", ".htm")):
        addresses.insert(0, parts._replace(path=f"{parts.path.rstrip('/')}/{project}/").geturl())
    is_there = False
    for address in addresses:
        page = read_page(address, place)
        is_there = is_there or page is not None
        links = _links_on(page[1], page[0], place, project) if page else []
        # A release's page on GitHub loads its list of files apart.
        for part in re.findall(rb'src="([^"]*/expanded_assets/[^"]*)"', page[1] if page else b"")[:_MOST_RELEASES]:
            files = read_page(urljoin(address, urlsplit(part.decode(errors="replace")).path), place)
            links += _links_on(files[1], files[0], place, project) if files else []
        if links:
            return links
    if not is_there:
        raise AccelError(f"{shown(place)} is no page that may be read, and nor is {project}/ in it; check the address")
    return []


def _on_disk(path: Path, project: str) -> list[Link]:
    if not path.exists():
        raise AccelError(f"{path} does not exist; name a folder, a page of links or an index")
    page = path / project / "index.html" if path.is_dir() else path
    if page.is_file() and page.suffix != ".whl":
        return _links_on(page.read_bytes(), page.as_uri(), "", project)
    links = []
    for file in sorted(path.rglob("*.whl")) if path.is_dir() else [path]:
        name = WheelName.of(file.name)
        if name and name.project == project:
            links.append(Link(file.name, name, file.as_uri(), str(file.parent)[len(str(path.parent)) :], ""))
    return links


def find_links(place: str, project: str) -> list[Link]:
    project = canonicalize_name(project)
    try:
        if re.match(r"https?://", place, re.I):
            return _on_server(place, project)
    except ValueError as error:
        raise AccelError(f"an address in --from or on its page is malformed: {error}") from None
    if place.startswith("file:"):
        place = urllib.request.url2pathname(urlsplit(place).path)
    return _on_disk(Path(os.path.abspath(os.path.expanduser(place))), project)


def metadata_of(link: Link) -> bytes | None:
    """None if only downloading the whole wheel would tell."""
    if link.path:
        return read_metadata(link.path)
    parts = urlsplit(link.url)
    answer = (
        read_page(parts._replace(path=parts.path + ".metadata").geturl(), link.place) if link.has_metadata else None
    )
    if answer:
        return answer[1]
    try:
        return read_metadata(io.BufferedReader(RemoteFile(link.url, link.place), 1 << 16))
    except (OSError, http.client.HTTPException, AccelError):
        return None
