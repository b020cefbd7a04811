"""Runs other people's install lines under exec, on a machine with no CUDA, and prints a table.

tests/upstream/run prepares and starts this. Its arguments name the projects to try; none means all.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from support.installing import WITHOUT_USR_LOCAL, network_settings
from support.lab import CACHE, environment_over
from support.machine import CHECKOUT, HELPER, run
from support.upstream import archive_of, unpack

NEWEST, OLDER = TORCHES = ("torch-newest", "torch-cuda12")
LOGS = CHECKOUT / "build/upstream/logs"
LONGEST_SECONDS = 1800


@dataclass
class Upstream:
    name: str
    line: str = "pip install {name}"  # as its README has it
    kernels: str = ""  # the module that has them, if it is built in full
    in_full_on: str = ""
    imports: str = ""  # what it needs beside torch to be imported


PROJECTS = [
    # Otherwise it downloads a wheel.
    Upstream("causal-conv1d", "env CAUSAL_CONV1D_FORCE_BUILD=TRUE pip install {name}"),
    Upstream("chamferdist"),
    Upstream("diso", kernels="diso._C", in_full_on=NEWEST),
    Upstream("exllamav2", "python setup.py install"),
    Upstream("grouped-gemm", kernels="grouped_gemm_backend", in_full_on=OLDER),
    Upstream("gsplat", "pip install ."),
    Upstream("inplace-abn"),
    Upstream("mmcv"),
    Upstream("nerfacc", "pip install ."),
    Upstream("pytorch-fast-transformers"),
    Upstream("sam2", "pip install -e ."),
    Upstream("spatial-correlation-sampler", kernels="spatial_correlation_sampler_backend", in_full_on=NEWEST),
    Upstream("torch-discounted-cumsum", kernels="torch_discounted_cumsum_cuda", in_full_on=OLDER),
    Upstream("torch-harmonics", "env FORCE_CUDA_EXTENSION=1 pip install --no-build-isolation {name}"),
    Upstream(
        "torch-linear-assignment",
        "env TLA_BUILD_LEGACY_CUDA=1 python -m pip install -e . --no-build-isolation",
        kernels="torch_linear_assignment._backend",
        in_full_on=OLDER,
        imports="numpy scipy",
    ),
    Upstream("torch-scatter"),
    Upstream("torch-spline-conv"),
    Upstream("torchac-cuda"),
    Upstream("torchsort", kernels="torchsort.isotonic_cuda", in_full_on=NEWEST),
    Upstream("tvdcn"),
]

# Of what it is asked for, it builds the smallest kernel alone. A build without one goes its usual way.
FIRST_KERNEL_NINJA = r"""#!/bin/sh
smallest=$([ "$1" = --version ] || sed -n 's/^build \(.*\): cuda_compile \(.*\)/\2 \1/p' build.ninja |
  while read -r source object; do echo "$(wc -c <"$source") $object"; done | sort -n | sed -n '1s/.* //p')
[ -z "$smallest" ] || { /usr/bin/ninja -v "$smallest" && sleep 60; exit 1; }
exec /usr/bin/ninja "$@"
"""


def has_kernel(folder):
    # The build removes folders meanwhile.
    with suppress(FileNotFoundError):
        objects = [file for file in folder.rglob("*.o") if not file.name.startswith("tmpxft")]
        return any(b".nv_fatbin" in file.read_bytes() for file in objects)
    return False


def environment_in(folder, project, torch):
    (folder / "work").mkdir()
    (folder / "bin").mkdir()
    release = archive_of(project.name).name.removesuffix(".tar.gz").rpartition("-")[2]
    (folder / "release.txt").write_text(f"{project.name}=={release}\n")
    return {
        **network_settings(),
        "HOME": str(folder),
        "TMPDIR": str(folder / "work"),
        "PATH": f"{folder / 'bin'}:{environment_over(torch, folder / 'venv')}:/usr/bin:/bin",
        "ACCEL_STORE": str(CACHE / "upstream-store"),
        # It stands for a GPU.
        "TORCH_CUDA_ARCH_LIST": "8.0",
        "MAX_JOBS": "1",
        # The release that was read, from its source, and nothing that would replace the shared torch.
        "PIP_CONSTRAINT": str(folder / "release.txt"),
        "PIP_NO_BINARY": project.name,
        "PIP_NO_DEPS": "1",
    }


def try_cell(folder, project, torch):
    env = environment_in(folder, project, torch)
    is_full = project.in_full_on == torch
    if not is_full:
        (folder / "bin/ninja").write_text(FIRST_KERNEL_NINJA)
        (folder / "bin/ninja").chmod(0o755)
    source = folder / "work" if "{name}" in project.line else unpack(project.name, folder / "work")
    command = [
        *WITHOUT_USR_LOCAL,
        HELPER,
        "exec",
        "--install",
        "--",
        *shlex.split(project.line.format(name=project.name)),
    ]
    log = LOGS / f"{project.name}.{torch}.log"
    deadline = time.monotonic() + LONGEST_SECONDS
    was_compiled = False
    with log.open("wb") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        build = subprocess.Popen(command, cwd=source, env=env, start_new_session=True, **streams)
        while build.poll() is None:
            was_compiled = was_compiled or has_kernel(folder / "work")
            if (was_compiled and not is_full) or time.monotonic() > deadline:
                os.killpg(build.pid, signal.SIGKILL)
            time.sleep(0.5)

    if is_full and build.returncode == 0:
        for name in project.imports.split():
            run(["python", "-m", "pip", "install", name], env=env)
        loading = run([*WITHOUT_USR_LOCAL, "python", "-c", f"import torch, {project.kernels}"], env=env, status=None)
        log.write_bytes(log.read_bytes() + loading.text.encode())
        if loading.returncode == 0:
            return "imports"
    if was_compiled or has_kernel(folder / "work"):
        return "first kernel, and then FAILS" if is_full else "first kernel"
    codes = re.findall(r"(?m)^(?:error|warning) \[([\w-]+)\]", log.read_text(errors="replace"))
    return f"FAILS: {codes[-1] if codes else 'no cause is named'}"


def outcome(cell):
    project, torch = cell
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        result = try_cell(Path(folder), project, torch)
    print(f"| {project.name} | {torch} | {result} | {time.monotonic() - start:.0f} s |", flush=True)
    return result


def main():
    LOGS.mkdir(parents=True, exist_ok=True)
    assert shutil.which("ninja") == "/usr/bin/ninja"
    projects = [project for project in PROJECTS if project.name in sys.argv[1:] or len(sys.argv) == 1]
    print("| Project | torch | Result | Time |\n|---|---|---|---|")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(outcome, [(project, torch) for project in projects for torch in TORCHES]))
    compiled = sum(not result.startswith("FAILS") for result in results)
    wanted = sum(bool(project.kernels) for project in projects)
    print(f"{compiled} of {len(results)} cells compile a kernel. {results.count('imports')} of {wanted} builds import.")
    print(f"The logs are in {LOGS}")
    return 0 if compiled >= 0.9 * len(results) and results.count("imports") == wanted else 1


if __name__ == "__main__":
    sys.exit(main())
