"""Starts a command of the Python package. Without arguments it only says whether that is installed."""

import sys

# A project's own folder called packaging would hide the library.
sys.path[:] = filter(None, sys.path)

from accel_toolchain._shipping import main

sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else 0)
