"""Imports a module as a user would, and prints its file and those that the process has mapped, each after a NUL.

The second argument may be `after-torch`, or `elsewhere` to leave the current folder out of the search.
"""

import sys

module, manner = sys.argv[1:]
del sys.argv[1:]
if manner == "elsewhere":
    sys.path[:] = [entry for entry in sys.path if entry]
if manner == "after-torch":
    __import__("torch")
__import__(module)

files = [b"accel-imported", str(getattr(sys.modules[module], "__file__", "")).encode(errors="surrogateescape")]
if sys.platform == "linux":
    with open("/proc/self/maps", "rb") as maps:
        files += {line.rstrip(b"\n").split(maxsplit=5)[-1] for line in maps if b".so" in line}
with open(1, "wb", closefd=False) as output:
    output.write(b"\0" + b"\0".join(files) + b"\0")
