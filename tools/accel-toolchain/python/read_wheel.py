"""Unpacks a wheel's libraries, Python files and metadata into a folder, or without one prints their build records.

zipfile checks each file's CRC.
"""

import os
import re
import sys
import zipfile
from typing import IO

path, marker, longest, folder = sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4]
marked = re.compile(marker.encode() + rb"[0-9]+;[ -~]*")


def read_through(content: IO[bytes], is_searched: bool) -> None:
    window = b""
    while True:
        block = content.read(1 << 20)
        if not block:
            return
        window = window[-longest:] + block
        found = marked.search(window) if is_searched else None
        if found:
            print(marked.findall(window[found.start() :] + content.read(longest))[0][: longest + 64].decode())
            is_searched = False


with zipfile.ZipFile(path) as wheel:
    size = sum(member.file_size for member in wheel.infolist())
    if size > max(256 << 20, 50 * os.path.getsize(path)):
        sys.exit(f"it would unpack to {size // 10**6} MB, over the limit of 50 times its size")
    if not any(re.fullmatch(r"[^/]+\.dist-info/METADATA", name) for name in wheel.namelist()):
        sys.exit("it has no METADATA")
    for member in wheel.infolist():
        is_code = bool(re.search(r"\.(so[.0-9]*|dylib|dll|pyd|py)$", member.filename))
        is_metadata = re.fullmatch(r"[^/]+\.dist-info/(METADATA|WHEEL)", member.filename)
        if folder and (is_code or is_metadata):
            wheel.extract(member, folder)
        else:
            with wheel.open(member) as content:
                read_through(content, is_code)
