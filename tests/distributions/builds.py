"""The portable example with toolkits from other Debian suites. tests/distributions/run unpacks them."""

import json
import re
import shlex

from support.lab import PORTABLE, installed
from support.machine import CHECKOUT, CPU, HELPER, run
from support.projects import Project


def after_mounting(mounts, *entry):
    """The start of a command line that runs in a mount namespace of its own."""
    script = "; ".join(shlex.join(map(str, mount)) for mount in mounts)
    return ["unshare", "--mount", "sh", "-ec", f'{script}; exec "$@"', "sh", *entry]


def build_and_ask(start, build, *arguments):
    """Returns the program's output, CTest's, and what verify finds in it."""
    env = {"PATH": "/usr/sbin:/usr/bin", "HOME": str(build), "ACCEL_HELPER": str(HELPER), "ACCEL_TORCH": "none"}
    run([*start, "cmake", "-S", PORTABLE, "-B", build, f"-DAccelToolchain_DIR={CHECKOUT}/cmake", *arguments], env=env)
    run([*start, "cmake", "--build", build], env=env)
    output = run([*start, build / "saxpy"], env=env, status=None).stdout
    tests = run([*start, "ctest", "--test-dir", build], env=env).stdout
    rows = json.loads(run([*start, HELPER, "verify", "--json", build / "saxpy"], env=env).stdout)["rows"]
    return output, tests, {row["item"]: row["built_with"] for row in rows}["devices"]


def test_hip_of_debian_unstable(tmp_path):
    root = installed("sid")
    mounts = []
    for folder in ("/proc", "/dev", CHECKOUT, HELPER.parent, tmp_path):
        mounts += [["mkdir", "-p", f"{root}{folder}"], ["mount", "--rbind", folder, f"{root}{folder}"]]
    start = after_mounting(mounts, "chroot", root)
    output, tests, code = build_and_ask(start, tmp_path, "-DACCEL_BACKEND=rocm", "-DACCEL_ARCH=gfx942;gfx1201")
    assert re.match(r"built for \+rocm[6-9]\.\d+\n", output)
    assert "Skipped" in tests
    assert sorted(code.split(",")) == ["gfx1201", "gfx942"]


def test_debians_cuda_beside_whatever_is_in_usr_local(tmp_path):
    root = installed("debian-cuda")
    mounts = [
        ["mount", "-t", "overlay", "overlay", "-o", f"lowerdir={root}{top}:{top}", top] for top in ("/usr", "/etc")
    ]
    output, tests, code = build_and_ask(after_mounting(mounts), tmp_path, "-DACCEL_BACKEND=cuda", "-DACCEL_ARCH=8.0")
    assert (output.splitlines()[0], code) == ("built for +cu118", "80-real")
    assert "Skipped" in tests


def test_intels_gpus_ahead_of_time(tmp_path):
    """The program keeps its SPIR-V, and so runs on the processor too."""
    root = installed("sid")
    libraries = root / f"usr/lib/{CPU}-linux-gnu"
    ocloc = tmp_path / "tools/ocloc"
    ocloc.parent.mkdir()
    words = [next(libraries.glob("ld-linux-*")), "--library-path", libraries, next(root.glob("usr/bin/ocloc-*"))]
    ocloc.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
    ocloc.chmod(0o755)
    env = {"PATH": f"{ocloc.parent}:/usr/bin", "ACCEL_HELPER": str(HELPER), "ACCEL_TORCH": "none"}
    project = Project(PORTABLE, tmp_path / "build", env)
    project.configure(f"-DACCEL_TOOLKIT={installed('oneapi')}", "-DACCEL_ARCH=pvc,bmg")
    env["PATH"] = "/usr/bin"
    assert "-device pvc,bmg" in project.build()
    assert "12 24 36" in project.test("-V")
    assert "spir64,spir64_gen" in run([HELPER, "verify", project.build_dir / "saxpy"], env=env).stdout
