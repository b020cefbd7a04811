"""Fails on a Python 3 before the minor that is named, and otherwise prints whether it has pip."""

import importlib.util
import sys

if sys.version_info < (3, int(sys.argv[1])):
    sys.exit(1)
print(importlib.util.find_spec("pip") is not None)
