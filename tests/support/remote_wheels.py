"""Wheels on PyPI, read in parts, so that one of a gigabyte costs a few requests."""

import io
import re
import urllib.request
import zipfile
from functools import cache
from urllib.parse import urljoin

from accel_toolchain._shipping.fetching import RemoteFile
from packaging.utils import parse_wheel_filename


@cache
def wheels_of(project):
    """(version, tags, address) for each."""
    page = f"https://pypi.org/simple/{project}/"
    with urllib.request.urlopen(page, timeout=180) as answer:
        links = re.findall(r'href="([^"#]+\.whl)', answer.read().decode())
    parts = [(parse_wheel_filename(link.rpartition("/")[2]), urljoin(page, link)) for link in links]
    return [(str(version), tags, address) for (_, version, _, tags), address in parts]


def open_wheel(address):
    return zipfile.ZipFile(io.BufferedReader(RemoteFile(address), 1 << 16))
