"""Imports a module, after torch if that is asked for, since an extension's libraries are found through it.

Packages often swallow the loader's error. So if none of the named libraries is mapped afterwards, this loads the last.
"""

import sys

sys.path[:] = [entry for entry in sys.path if entry]
import ctypes
import importlib
import importlib.util
import os

module, uses_torch, *libraries = sys.argv[1:]
if uses_torch and importlib.util.find_spec("torch"):
    importlib.import_module("torch")
importlib.import_module(module)
if libraries and os.path.exists("/proc/self/maps"):
    with open("/proc/self/maps", errors="surrogateescape") as maps:
        mapped = {line.rstrip("\n").split(maxsplit=5)[-1] for line in maps}
    if not mapped & {os.path.realpath(library) for library in libraries}:
        print("\naccel-nothing-loaded", flush=True)
        ctypes.CDLL(libraries[-1])
