"""A Windows machine that is a folder and an environment, and the Windows helper run against it under Wine."""

import json
import os
import shutil
import subprocess
import uuid
from pathlib import Path

from support.lab import installed
from support.machine import HELPER, Machine, run

MINGW = "x86_64-w64-mingw32-g++-posix"
BENCH = HELPER.parents[1] / "windows"
WINDOWS_HELPER = BENCH / "bin/accel-toolchain.exe"
# Debian's Wine has no preloader, so a randomly placed heap can take an address that Windows programs need.
WINE = ["setarch", "--addr-no-randomize", "wine"]
# Test files run side by side, and some write to drive C.
WINE_PREFIX = BENCH / f"wine-{uuid.uuid4().hex[:8]}"
WINE_VARIABLES = {
    "PATH": "/usr/bin:/bin",
    "HOME": str(BENCH),
    "LC_ALL": "C.UTF-8",
    "WINEPREFIX": str(WINE_PREFIX),
    "WINEDEBUG": "-all",
    # Python's platform module crashes in Wine's WMI, and torch in its NUMA calls. The rest would be downloaded.
    "WINEDLLOVERRIDES": "wbemprox=d;mscoree=;mshtml=;winemenubuilder.exe=",
    "KMP_AFFINITY": "disabled",
}


def forward(path):
    """As the helper prints a path."""
    return f"Z:{path}"


def native(path):
    return forward(path).replace("/", "\\")


def copy_tree(source, target):
    """With hard links where the file system allows. Wine would see through a symbolic one."""
    target.mkdir(parents=True, exist_ok=True)
    link = ["--link"] if source.stat().st_dev == target.stat().st_dev else []
    run(["cp", "--archive", "--remove-destination", *link, f"{source}/.", target])
    return target


def tool(name):
    """The real cmake, ctest, ninja or zig."""
    [program] = installed("windows-tools", "packages").glob(f"**/{name}.exe")
    return program


class WindowsMachine(Machine):
    """Has nothing at first, not even Python."""

    def __init__(self, root):
        self.root = root
        self.path = []
        self.env = {"ACCEL_FS_ROOT": native(root), "ACCEL_SHELL": "powershell"}
        self.env["XDG_CACHE_HOME"] = native(root / "cache")
        self.env["XDG_DATA_HOME"] = native(root / "data")
        root.mkdir()

    def program(self, path, *script):
        """A stand-in; tests/windows/stand_in.cpp gives the script's form."""
        self.write(f"{self / path}.script", "".join(f"{line}\n" for line in script))
        return Path(shutil.copy(BENCH / "tests/stand_in.exe", self / path))

    def started(self, program):
        log = Path(f"{self / program}.log")
        return [line.strip() for line in log.read_text().splitlines()] if log.exists() else []

    def add_path(self, folder):
        self.path.insert(0, native(self / folder))

    def python(self, prefix="Python312"):
        """The real one, laid out as python.org's installer does, and on PATH."""
        home = copy_tree(installed("windows-python"), self / prefix)
        self.site = copy_tree(home / "lib/python3.12/site-packages", home / "Lib/site-packages")
        shutil.rmtree(home / "lib")
        shutil.rmtree(home / "conda-meta")
        self.add_path(home / "Library/bin")
        self.add_path(home)
        return home / "python.exe"

    def wheels(self, name):
        """Puts real wheels into the Python."""
        return copy_tree(installed(f"windows-{name}", "packages"), self.site)

    def run(self, *command, status=0, timeout=600, **options):
        """Paths among the words become Windows' own. python.exe needs a pipe on each stream."""
        words = [native(word) if isinstance(word, Path) else word for word in command]
        env = {**WINE_VARIABLES, **self.env, "WINEPATH": ";".join(self.path)}
        options.setdefault("cwd", self.root)
        done = subprocess.run([*WINE, *words], env=env, input=b"", capture_output=True, timeout=timeout, **options)
        done.stdout, done.stderr = os.fsdecode(done.stdout), os.fsdecode(done.stderr)
        done.text = done.stdout + done.stderr
        assert status is None or done.returncode == status, f"{words}\n{done.text[-6000:]}"
        return done

    def accel(self, *arguments, **options):
        return self.run(WINDOWS_HELPER, *arguments, **options)

    def variables_under(self, *command):
        """What the real Python sees when the command starts it."""
        script = "import json, os; print(json.dumps(dict(os.environ)))"
        return json.loads(self.run(*command, installed("windows-python", "python.exe"), "-c", script).stdout)
