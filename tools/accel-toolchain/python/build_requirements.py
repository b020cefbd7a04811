"""Prints the build backend of a pyproject.toml, and then each of its build requirements, a line each."""

import sys

if sys.version_info >= (3, 11):
    import tomllib
else:
    from pip._vendor import tomli as tomllib

with open(sys.argv[1], encoding="utf-8-sig") as file:
    table = tomllib.loads(file.read()).get("build-system", {})
lines = [table.get("build-backend", "setuptools.build_meta"), *table.get("requires", ())]
sys.stdout.buffer.write("".join(" ".join(line.split()) + "\n" for line in lines).encode())
