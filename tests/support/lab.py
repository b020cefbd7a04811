"""The real toolchains that `tests/run --real` installs. A missing one fails the test."""

import json
import os
import re
import sys
from pathlib import Path

from support.machine import CHECKOUT, HELPER, Verdict, run

CACHE = Path(os.environ.get("ACCEL_TEST_CACHE", Path.home() / ".cache/accel-toolchain-tests"))
SYSTEM_CUDA = Path(os.environ.get("ACCEL_TEST_SYSTEM_CUDA", "/usr/local/cuda"))
PORTABLE = CHECKOUT / "examples/portable-kernel"


def installed(name, inside=""):
    assert (CACHE / name / ".specs").exists(), f"{CACHE / name} is not installed; run tests/run --real"
    return CACHE / name / inside


def cmake(which):
    """ "oldest", "system" or "newest"."""
    return "cmake" if which == "system" else str(installed(f"cmake-{which}", "bin/cmake"))


def wheel_tree(name):
    return installed(name, f"lib/python3.{sys.version_info.minor}/site-packages/nvidia/cu13")


def environment_over(name, folder):
    """A new virtual environment that has this one's packages, and in which a test may install. Returns its bin."""
    run([installed(name, "bin/python"), "-m", "venv", folder])
    [theirs] = installed(name).glob("lib/*/site-packages")
    [ours] = folder.glob("lib/*/site-packages")
    (ours / "lab.pth").write_text(f"{theirs}\n")
    return folder / "bin"


def container_environment(home):
    """As CUDA's images set it up: the system's toolkit on PATH and in CUDA_HOME."""
    assert (SYSTEM_CUDA / "bin/nvcc").exists(), f"no CUDA 13 in {SYSTEM_CUDA}; name one with ACCEL_TEST_SYSTEM_CUDA"
    return {
        "HOME": str(home),
        "PATH": f"{SYSTEM_CUDA}/bin:/usr/bin:/bin",
        "CUDA_HOME": str(SYSTEM_CUDA),
        "ACCEL_HELPER": str(HELPER),
    }


def ask(env, *arguments):
    """The helper's answer as JSON, whatever its status."""
    return Verdict(json.loads(run([HELPER, *arguments, "--json"], env=env, status=None).stdout))


def powershell(script, env):
    """What the real one prints. It is told to ask no server for anything."""
    settings = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    settings.update(DOTNET_ROOT=str(installed("powershell", "lib/dotnet")), DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="1")
    return run([installed("powershell", "bin/pwsh"), "-NoProfile", "-Command", script], env={**env, **settings}).stdout


def activated(name, env):
    """The environment after the conda environment's own activation scripts."""
    prefix = installed(name)
    env = {**env, "CONDA_PREFIX": str(prefix), "PATH": f"{prefix}/bin:{env['PATH']}"}
    script = 'for script in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$script" >&2; done; env -0'
    return dict(entry.split("=", 1) for entry in run(["bash", "-c", script], env=env).stdout.split("\0") if entry)


def cuda_targets(build_log, source):
    """What nvcc was told to make of a source, as sm_80 and compute_90."""
    [line] = {line for line in build_log.splitlines() if "nvcc" in line and re.search(rf"-c \S*/{source} ", line)}
    codes = re.findall(r",code=(\[[^]]*\]|\w+)", line)
    return sorted({name for code in codes for name in re.findall(r"\w+", code)})
