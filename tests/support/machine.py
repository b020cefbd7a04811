"""A machine that is a folder and an environment, and the helper run against it."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
HELPER = Path(os.environ.get("ACCEL_TEST_HELPER", CHECKOUT / "build/tests/bin/accel-toolchain"))
CPU = os.uname().machine
GIT = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")


def prints(text):
    """Shell code that prints the text, with no other program."""
    return f"printf %s {shlex.quote(text)}"


def run(command, *, status=0, **options):
    """Runs a command that must end with this status (None: any), and returns its output as text."""
    options.setdefault("timeout", 900)
    done = subprocess.run(list(map(str, command)), capture_output=True, stdin=subprocess.DEVNULL, **options)
    done.stdout, done.stderr = os.fsdecode(done.stdout), os.fsdecode(done.stderr)
    done.text = done.stdout + done.stderr
    assert status is None or done.returncode == status, f"{command}\n{done.text[-6000:]}"
    return done


class Verdict(dict):
    def __init__(self, answer):
        super().__init__(answer)
        self.settings = self.pop("settings", None)

    @property
    def codes(self):
        """Of the warnings and errors."""
        return sorted(finding["code"] for finding in self["findings"] if finding["severity"] != "note")

    @property
    def root(self):
        return self["toolkit"] and Path(self["toolkit"]["root"])

    def finding(self, code):
        """The message and the fix."""
        return " ".join(f"{each['message']} {each['fix']}" for each in self["findings"] if each["code"] == code)


class Machine:
    """Has g++ 12 and an active, empty virtual environment."""

    def __init__(self, root, fs_root=None):
        self.root = root
        self.env = {"HOME": str(root / "home"), "PATH": str(root / "usr/bin"), "ACCEL_FS_ROOT": str(fs_root or root)}
        (root / "home").mkdir()
        self.compiler("usr/bin/g++", gcc="12.2.0")
        self.site = self.python("venv")
        self.env["VIRTUAL_ENV"] = str(root / "venv")

    def __truediv__(self, path):
        return self.root / path

    def write(self, path, content=""):
        file = self / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(os.fsencode(content))
        return file

    def link(self, path, target):
        (self / path).parent.mkdir(parents=True, exist_ok=True)
        (self / path).unlink(missing_ok=True)
        (self / path).symlink_to(self / target)
        return self / path

    def program(self, path, script):
        note = f'echo "${{0##*/}} $*" >> {shlex.quote(str(self / "started"))}'
        file = self.write(path, f"#!/bin/sh\n{note}\n{script}\n")
        file.chmod(0o755)
        return file

    def started(self, name):
        """The argument lists that a simulated program was started with."""
        log = self / "started"
        lines = log.read_text(errors="replace").splitlines() if log.exists() else []
        return [line.partition(" ")[2] for line in lines if line.partition(" ")[0] == name]

    def add_path(self, folder):
        self.env["PATH"] = f"{self / folder}:{self.env['PATH']}"

    def use_real(self, *programs):
        """Puts these programs of the real system on PATH, and no others."""
        for name in programs:
            self.link(f"usr/bin/{name}", shutil.which(name))

    def compiler(self, path, gcc="4.2.1", clang=None):
        names = ["__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"]
        names += ["__clang_major__", "__clang_minor__", "__clang_patchlevel__"] if clang else []
        numbers = f"{gcc}.{clang}".split(".")
        return self.program(path, prints("".join(f"#define {n} {v}\n" for n, v in zip(names, numbers))))

    def python(self, prefix):
        """Returns the new environment's site-packages."""
        venv.create(self / prefix, symlinks=True)
        return self / prefix / f"lib/python3.{sys.version_info.minor}/site-packages"

    def package(self, name, version, site=None):
        site = site or self.site
        self.write(site / name / "__init__.py", "raise SystemExit('a package was imported')\n")
        self.write(site / name / "version.py", f"__version__ = {version!r}\n")
        self.write(site / f"{name}-{version}.dist-info/METADATA", f"Name: {name}\nVersion: {version}\n")
        return site / name

    def torch(self, version, site=None, abi=None, architectures=(), **fields):
        folder = self.package("torch", version, site)
        fields = {"__version__": version, "cuda": None, "hip": None, **fields}
        self.write(folder / "version.py", "".join(f"{name} = {value!r}\n" for name, value in fields.items()))
        if abi is not None:
            string = "NSt7__cxx1112basic_stringIcE" if abi else "Ss"
            self.write(folder / "lib/libc10.so", f"\0__cxx11\0_ZN3c106detail14torchCheckFailEPKcS2_jRK{string}\0")
        if architectures:
            flags = ";".join(f"-gencode;arch=compute_{code.split('_')[1]},code={code}" for code in architectures)
            self.write(folder / "include/ATen/cuda/CUDAConfig.h", f'#define NVCC_FLAGS_EXTRA "{flags}"\n')
        return folder

    def run(self, *command, **options):
        options.setdefault("cwd", self.root)
        return run(command, env=self.env, **options)

    def accel(self, *arguments, **options):
        return self.run(HELPER, *arguments, timeout=60, **options)

    def value(self, *arguments):
        return self.accel(*arguments).stdout.strip()

    def live_and_replayed(self, command, *arguments, status=None):
        """Runs check or report for JSON. The saved machine must give the same, with no environment at all.

        For check, that includes all that a build would be given."""
        command = [command, "--json", *(["--settings"] if command == "check" else [])]
        with tempfile.TemporaryDirectory() as folder:
            file = f"{folder}/saved.json"
            live = self.accel(*command, f"--save={file}", *arguments, status=status)
            if live.stdout:
                assert run([HELPER, *command, "--replay", file], env={}, status=live.returncode).text == live.text
        return live

    def json(self, command, *arguments, status=0):
        if command in ("check", "report") and "--replay" not in arguments:
            done = self.live_and_replayed(command, *arguments, status=status)
        else:
            done = self.accel(command, "--json", *arguments, status=status)
        return Verdict(json.loads(done.stdout))

    def check(self, *arguments):
        done = self.live_and_replayed("check", *arguments)
        assert done.stdout, done.text
        verdict = Verdict(json.loads(done.stdout.encode()))
        failed = verdict["status"] == "error"
        assert (done.returncode, verdict["variant"] is None) == (int(failed), failed)
        assert all(finding["fix"] for finding in verdict["findings"] if finding["severity"] != "note")
        return verdict

    def devices(self):
        return [f"{device['kind']}:{device['id']}" for device in self.json("devices")["devices"]]

    def has(self, *capabilities):
        done = self.accel("has", *capabilities, status=None)
        assert (done.returncode, bool(done.stdout)) in ((0, False), (1, True)), done.text
        return done.returncode == 0
