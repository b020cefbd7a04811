"""The measurements behind docs/performance.md. tests/bench/run prepares and starts this."""

import json
import shlex
import shutil
import tempfile
from pathlib import Path

from support.hardware import amd
from support.lab import container_environment, installed
from support.machine import CHECKOUT, HELPER, Machine, run
from support.projects import Project
from support.toolkits import cuda


def milliseconds(command, env, runs=30, prepare=None):
    """The median."""
    with tempfile.NamedTemporaryFile() as result:
        options = ["-N", "--warmup=2", f"--runs={runs}", f"--export-json={result.name}"]
        options += [f"--prepare={shlex.join(map(str, prepare))}"] if prepare else []
        run([shutil.which("hyperfine"), *options, shlex.join(map(str, command))], env=env, cwd=CHECKOUT)
        return json.load(result)["results"][0]["median"] * 1000


def own_megabytes(command, env):
    """The helper's own peak: the kernel's figure for a parent would include its children's."""
    script = "set breakpoint pending on\nbreak exit\nrun\n"
    script += "python print(open(f'/proc/{gdb.selected_inferior().pid}/status').read())\n"
    with tempfile.NamedTemporaryFile("w") as commands:
        commands.write(script)
        commands.flush()
        gdb = [shutil.which("gdb"), "-batch", "-ex", "set startup-with-shell off", "-x", commands.name, "--args"]
        return int(run([*gdb, *command], env=env).stdout.partition("VmHWM:")[2].split()[0]) / 1024


def row(name, ours, peer, theirs, unit="ms"):
    ratio = f"{theirs / ours:.1f}x less" if theirs > ours else f"{ours / theirs:.1f}x more"
    print(f"| {name} | {ours:.1f} {unit} | {peer} | {theirs:.1f} {unit} | {ratio} |", flush=True)


def against_torch(folder, env):
    python = installed("torch-cuda", "bin/python")
    check = milliseconds([HELPER, "check"], env)
    row("`check`", check, '`python -c "import torch"`', milliseconds([python, "-c", "import torch"], env, 7))
    row("`check`", check, "`python -c pass`", milliseconds([python, "-c", "pass"], env))

    collect_env = milliseconds([python, "-m", "torch.utils.collect_env"], env, 5)
    row("`report`, with hipcc, PoCL and Mesa", milliseconds([HELPER, "report"], env, 10), "`collect_env`", collect_env)
    # The same machine without the slow vendor tools: its system folders are left out, except for these.
    lean = folder / "lean"
    (lean / "bin").mkdir(parents=True)
    for name in ("bin/g++", "bin/lscpu"):
        (lean / name).symlink_to(shutil.which(Path(name).name))
    for name in ("etc", "proc", "sys", "dev"):
        (lean / name).symlink_to(f"/{name}")
    report = milliseconds([HELPER, "report", f"--fs-root={lean}"], {**env, "PATH": str(lean / "bin")})
    row("`report`, without them", report, "`collect_env`", collect_env)
    doctor = ["sh", "-c", f"{installed('env-doctor', 'bin/env-doctor')} check || true"]
    row("`report`, without them", report, "`env-doctor check`", milliseconds(doctor, env, 5))
    print(f"| peak memory of `check`, of `report` | {own_megabytes([HELPER, 'check'], env):.1f} MB, ", end="")
    print(f"{own_megabytes([HELPER, 'report'], env):.1f} MB | | | |")


def against_cmake(folder, env):
    def configure(name, body, env=env):
        project = Project(folder / name, folder / name / "build", env).write(body, "CXX")
        return ["cmake", "-GNinja", "-S", project.source, "-B", project.build_dir, *project.arguments]

    bare = {**env, "XDG_CACHE_HOME": str(folder / "cache")}
    del bare["ACCEL_HELPER"]
    empty = milliseconds(configure("empty", ""), env)
    stock = milliseconds(configure("stock", "find_package(CUDAToolkit REQUIRED)"), env) - empty
    ours = configure("ours", "find_package(AccelToolchain REQUIRED)")
    for name, environment in (("installed", env), ("from a checkout", bare)):
        row(
            f"added to a warm configure, {name}",
            milliseconds(ours, environment) - empty,
            "`find_package(CUDAToolkit)`",
            stock,
        )
    cold = milliseconds(["cmake", "-P", "cmake/AccelCheck.cmake"], bare, 5, ["rm", "-rf", folder / "cache"])
    language = milliseconds(
        configure("language", "enable_language(CUDA)"), env, 5, ["rm", "-rf", folder / "language/build"]
    )
    row("`AccelCheck.cmake`, empty cache", cold, "cold `enable_language(CUDA)`", language)


def simulated(folder, scale):
    folder.mkdir()
    machine = Machine(folder)
    machine.torch("2.8.0", cuda="12.4")
    for number in range(5 * scale):
        cuda(machine, f"usr/local/cuda-12.{number}", f"12.{number}.1")
    for number in range(50 * scale):
        machine.add_path(machine.write(f"path/{number}/tool").parent)
    for number in range(300 * scale):
        machine.package(f"package{number}", "1.0")
    amd(machine, [90402] * (6 if scale == 1 else 64))
    return milliseconds([HELPER, "report"], machine.env), own_megabytes([HELPER, "report"], machine.env)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        env = container_environment(folder)
        env["ACCEL_PYTHON"] = str(installed("torch-cuda", "bin/python"))
        env["ACCEL_SEARCH_PATH"] = f"{installed('cuda121')}:{installed('cuda129')}"
        print("| Ours | | Against | | |\n|---|---|---|---|---|")
        against_torch(folder, env)
        against_cmake(folder, env)
        usual, large = simulated(folder / "usual", 1), simulated(folder / "large", 10)
        row("`report`, ten times a usual machine", large[0], "the usual one", usual[0])
        row("its peak memory", large[1], "the usual one", usual[1], "MB")


if __name__ == "__main__":
    main()
