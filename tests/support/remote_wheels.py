"""Wheels on PyPI, read in parts, so that one of a gigabyte costs a few requests."""

import io
import re
import urllib.request
import zipfile
from functools import cache
from urllib.parse import urljoin

from packaging.utils import parse_wheel_filename


@cache
def wheels_of(project):
    """(version, tags, address) for each."""
    page = f"https://pypi.org/simple/{project}/"
    with urllib.request.urlopen(page, timeout=180) as answer:
        links = re.findall(r'href="([^"#]+\.whl)', answer.read().decode())
    parts = [(parse_wheel_filename(link.rpartition("/")[2]), urljoin(page, link)) for link in links]
    return [(str(version), tags, address) for (_, version, _, tags), address in parts]


class _RemoteFile(io.RawIOBase):
    def __init__(self, address):
        self.address, self.position = address, 0
        with self._part(0, 0) as answer:
            self.size = int(answer.headers["Content-Range"].rpartition("/")[2])

    def _part(self, first, last):
        request = urllib.request.Request(self.address, headers={"Range": f"bytes={first}-{last}"})
        return urllib.request.urlopen(request, timeout=180)

    def readable(self):
        return True

    def seekable(self):
        return True

    def seek(self, offset, whence=io.SEEK_SET):
        self.position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self.position, io.SEEK_END: self.size}[whence]
        return self.position

    def readinto(self, buffer):
        if self.position >= self.size:
            return 0
        with self._part(self.position, min(self.position + len(buffer), self.size) - 1) as answer:
            data = answer.read()
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)


def open_wheel(address):
    return zipfile.ZipFile(io.BufferedReader(_RemoteFile(address), 1 << 16))
