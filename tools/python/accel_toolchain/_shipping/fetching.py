"""Reading from a server. `place` is the address that the user gave, with their login if it has one."""

from __future__ import annotations

import base64
import http.client
import io
import shutil
import urllib.error
import urllib.request
from typing import IO, Any
from urllib.parse import SplitResult, unquote, urlsplit

from .._helper import AccelError

_SECONDS = 30
_LONGEST_PAGE = 64 << 20


def _without_login(parts: SplitResult) -> SplitResult:
    return parts._replace(netloc=parts.netloc.rpartition("@")[2])


def shown(url: str) -> str:
    """Without a login, and without the query, which may be a signature."""
    return _without_login(urlsplit(url))._replace(query="").geturl()


def _open(url: str, place: str, **headers: str) -> Any:
    parts, home = _without_login(urlsplit(url)), urlsplit(place)
    request = urllib.request.Request(
        parts._replace(fragment="").geturl(), headers={"Accept": "text/html, */*", **headers}
    )
    # The login goes to the place's own server alone, and not along a redirect.
    if home.username and parts[:2] == _without_login(home)[:2]:
        login = unquote(f"{home.username}:{home.password or ''}").encode()
        request.add_unredirected_header("Authorization", "Basic " + base64.b64encode(login).decode())
    return urllib.request.urlopen(request, timeout=_SECONDS)


def _unreadable(url: str, error: Exception) -> AccelError:
    return AccelError(f"{shown(url)} cannot be read ({getattr(error, 'reason', error)}); check the address")


def read_page(url: str, place: str) -> tuple[str, bytes] | None:
    """Its last address and its content. None if the server says that it has no such page for us."""
    try:
        with _open(url, place) as answer:
            return answer.url, answer.read(_LONGEST_PAGE)
    except urllib.error.HTTPError as error:
        # Object stores answer 403 for what they lack.
        if error.code in (403, 404):
            return None
        raise _unreadable(url, error) from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise _unreadable(url, error) from None


def download(url: str, place: str, into: IO[bytes]) -> None:
    try:
        with _open(url, place) as answer:
            shutil.copyfileobj(answer, into)
    except (OSError, http.client.HTTPException) as error:
        raise _unreadable(url, error) from None


class RemoteFile(io.RawIOBase):
    """Fetches only the parts that are read. It raises OSError if the server does not send parts."""

    def __init__(self, url: str, place: str = "") -> None:
        self.url, self.place, self.position = url, place, 0
        with _open(url, place, Range="bytes=0-0") as answer:
            size = answer.headers.get("Content-Range", "").rpartition("/")[2]
        if not size.isdigit():
            raise OSError("the server sends only whole files")
        self.size = int(size)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self.position, io.SEEK_END: self.size}[whence]
        return self.position

    def readinto(self, buffer: Any) -> int:
        count = min(len(buffer), self.size - self.position)
        if count <= 0:
            return 0
        with _open(self.url, self.place, Range=f"bytes={self.position}-{self.position + count - 1}") as answer:
            data = answer.read(count)
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)
