"""Loads the library that is named last, after importing the modules that are named before it."""

import sys

sys.path[:] = [entry for entry in sys.path if entry]
import ctypes
import importlib

for module in sys.argv[1:-1]:
    importlib.import_module(module)
ctypes.CDLL(sys.argv[-1])
