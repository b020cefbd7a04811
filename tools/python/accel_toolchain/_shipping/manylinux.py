"""conda-forge's g++ for glibc 2.28. What is linked against a newer system's libraries needs them everywhere."""

from __future__ import annotations

import platform
import shlex
from pathlib import Path

from packaging.version import Version

from .._helper import helper_path
from .cells import Cell
from .workshop import Workshop

_LIBC = "2.28"
_COMPILER = f"manylinux-{_LIBC}-gcc"
_CXX_LIBRARY = f"manylinux-{_LIBC}-libstdcxx"


def compiler_for_old_systems(cell: Cell, shop: Workshop) -> dict[str, str]:
    """The variables that make a build take it. None where this system is old enough, or a compiler is named."""
    is_old_enough = Version(platform.libc_ver()[1] or "0") <= Version(_LIBC)
    is_named = shop.variables.keys() & {"CXX", "ACCEL_HOST_COMPILER"}
    # The other backends' compilers use the system's headers.
    if is_old_enough or is_named or cell.backend not in ("cuda", "cpu"):
        return {}
    shop.run(helper_path(), "install", _COMPILER, _CXX_LIBRARY)
    store = Path(shop.ask("install", "--list")["store"])
    [sysroot] = (store / _COMPILER).glob("*-conda-linux-gnu/sysroot")

    # As in Red Hat's toolsets: all that the old C++ library has stays shared, and only the rest is linked in.
    parts = shop.folder / "compiler"
    parts.mkdir()
    (parts / "old.so").symlink_to(store / _CXX_LIBRARY / "lib/libstdc++.so.6")
    (parts / "libstdc++.so").write_text("INPUT(old.so -l:libstdc++.a)\n")
    # Debian's Python.h includes a header from this folder, which that compiler does not search.
    for headers in Path("/usr/include").glob("*-linux-gnu/python3*"):
        (parts / headers.parent.name).mkdir(exist_ok=True)
        (parts / headers.parent.name / headers.name).symlink_to(headers)
    for name in ("gcc", "g++"):
        # These folders must come before the -L of Python's own settings, which LDFLAGS does not.
        words = [str(store / _COMPILER / "bin" / name), f"-L{parts}", f"-L{sysroot}/usr/lib64", f"-idirafter{parts}"]
        (parts / name).write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        (parts / name).chmod(0o755)
    flags = f"-Wl,--exclude-libs,libstdc++.a {shop.variables.get('LDFLAGS', '')}"
    return {"CC": str(parts / "gcc"), "CXX": str(parts / "g++"), "LDFLAGS": flags.strip()}
