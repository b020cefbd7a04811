"""A user's shell, into which fixes are pasted."""

import json
import shlex
import sys

from support.installing import WITHOUT_USR_LOCAL, network_settings
from support.lab import CACHE, installed
from support.machine import HELPER, Verdict, run


class Shell:
    """A user's shell on a machine with g++, micromamba and no CUDA."""

    def __init__(self, folder):
        self.folder = folder
        self.launcher = WITHOUT_USR_LOCAL
        self.env = {
            **network_settings(),
            "HOME": str(folder),
            "PATH": f"{installed('micromamba', 'bin')}:/usr/bin:/bin",
            "MAMBA_ROOT_PREFIX": str(CACHE / "mamba"),
            "PIP_CACHE_DIR": str(CACHE / "pip"),
            "ACCEL_ARCH": "8.0",
            "ACCEL_BACKEND": "cuda",
        }

    def run(self, *lines, status=0):
        script = "\n".join(["set -e", *lines])
        return run([*self.launcher, "bash", "-c", script], env=self.env, cwd=self.folder, status=status)

    def set(self, **variables):
        self.env.update({name: str(value) for name, value in variables.items()})

    def use(self, environment):
        self.set(VIRTUAL_ENV=installed(environment))

    def use_copy_of(self, environment):
        """pip replaces a file rather than write into it, so hard links keep the original safe."""
        linked = run(["cp", "-al", installed(environment), self.folder / "venv"], status=None)
        if linked.returncode != 0:
            run(["cp", "-aT", installed(environment), self.folder / "venv"])
        self.set(VIRTUAL_ENV=self.folder / "venv")

    def use_new(self, *wheels):
        self.run(f"{sys.executable} -m venv venv", *[shlex.join(["venv/bin/pip", "install", *wheels])] * bool(wheels))
        self.set(VIRTUAL_ENV=self.folder / "venv")

    def conda(self, *packages):
        self.run(shlex.join(["micromamba", "create", "-y", "-p", "./conda", "-c", "conda-forge", *packages]))
        return self.folder / "conda"

    def verdict_after(self, *lines):
        done = self.run("{ :", *lines, "} >&2", f"{HELPER} check --json", status=None)
        assert done.stdout, done.text[-4000:]
        return Verdict(json.loads(done.stdout))
