"""Lists the libraries in the RECORD of each .dist-info folder, and the Python files that may hold a build record.

The arguments are the record's marker, a word that a searched file's name must have, and the folders. For each folder it
prints a path a line, or `!` and why RECORD cannot be read, and then an empty line.
"""

import csv
import os
import re
import sys

marker, word, *folders = sys.argv[1:]
library = re.compile(r"\.(so[.0-9]*|dylib|dll|pyd)$")


def may_hold_record(path: str) -> bool:
    if word not in os.path.basename(path) or not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as file:
            return marker.encode() in file.read(1 << 22)
    except OSError:
        return True


def listed_in(folder: str) -> "list[str]":
    record = os.path.join(folder, "RECORD")
    try:
        with open(record, encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
            names = [row[0] for row in csv.reader(file) if row]
    except (OSError, csv.Error) as error:
        return [f"!{record} cannot be read ({getattr(error, 'strerror', error)})"]
    site = os.path.dirname(folder)
    sources = [name for name in names if name.endswith(".py") and may_hold_record(os.path.join(site, name))]
    return [*filter(library.search, names), *sources]


for folder in folders:
    lines = [line for line in listed_in(folder) if "\n" not in line]
    sys.stdout.buffer.write(os.fsencode("".join(line + "\n" for line in lines) + "\n"))
