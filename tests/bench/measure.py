"""The measurements behind docs/performance.md. tests/bench/run prepares and starts this."""

import json
import re
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from prebuilt.packages import PACKAGES, Environment
from support.distribution import lend_sources, serving
from support.hardware import amd, nvidia
from support.installing import network_settings
from support.lab import CACHE, container_environment, installed
from support.machine import CHECKOUT, CPU, HELPER, Machine, run
from support.projects import Project
from support.toolkits import cuda


def milliseconds(command, env, runs=30, prepare=None, warmup=2):
    """The median."""
    with tempfile.NamedTemporaryFile() as result:
        options = ["-N", f"--warmup={warmup}", f"--runs={runs}", f"--export-json={result.name}"]
        options += [f"--prepare={shlex.join(map(str, prepare))}"] if prepare else []
        run([shutil.which("hyperfine"), *options, shlex.join(map(str, command))], env=env, cwd=CHECKOUT)
        return json.load(result)["results"][0]["median"] * 1000


def timer(command, env, runs=1, prepare=None):
    return partial(milliseconds, command, env, runs, prepare, warmup=0)


def processor_ticks():
    """Those that this machine has used, and those that it waited for while its host ran other machines."""
    user, nice, system, _, _, _, _, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return user + nice + system, stolen


def in_turns(rounds, *timers):
    """Each one's median. They take turns, after one round that is dropped, since a machine's speed drifts."""
    before = processor_ticks()
    times = [[each() for each in timers] for _ in range(rounds + 1)]
    used, stolen = (now - then for now, then in zip(processor_ticks(), before))
    # Programs that run side by side suffer far more from that than a peer with one thread does.
    if stolen > used / 20:
        print(f"| For the next rows the host withheld {stolen / (used + stolen):.0%} of the processor time | | | | |")
    return [statistics.median(column) for column in zip(*times[1:])]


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
    ratio = f"{theirs / ours:.2f}x less" if theirs > ours else f"{ours / theirs:.2f}x more"
    print(f"| {name} | {ours:.1f} {unit} | {peer} | {theirs:.1f} {unit} | {ratio} |", flush=True)


def against_torch(folder, env):
    python = installed("torch-cuda", "bin/python")
    check, importing, floor = in_turns(
        11,
        timer([HELPER, "check"], env, 9),
        timer([python, "-c", "import torch"], env),
        timer([python, "-c", "pass"], env, 5),
    )
    row("`check`", check, '`python -c "import torch"`', importing)
    row("`check`", check, "`python -c pass`", floor)

    # The same machine without the slow vendor tools: its system folders are left out, except for these.
    lean = folder / "lean"
    (lean / "bin").mkdir(parents=True)
    for name in ("bin/g++", "bin/lscpu"):
        (lean / name).symlink_to(shutil.which(Path(name).name))
    for name in ("etc", "proc", "sys", "dev"):
        (lean / name).symlink_to(f"/{name}")
    report, saving, lean_report, collect_env, doctor = in_turns(
        9,
        timer([HELPER, "report"], env, 3),
        timer([HELPER, "report", f"--save={folder}/saved.json"], env),
        timer([HELPER, "report", f"--fs-root={lean}"], {**env, "PATH": str(lean / "bin")}, 3),
        timer([python, "-m", "torch.utils.collect_env"], env),
        timer(["sh", "-c", f"{installed('env-doctor', 'bin/env-doctor')} check || true"], env),
    )
    row("`report`, with hipcc, PoCL and Mesa", report, "`collect_env`", collect_env)
    row("`report --save`, which starts hipcc", saving, "`collect_env`", collect_env)
    row("`report`, without them", lean_report, "`collect_env`", collect_env)
    row("`report`, without them", lean_report, "`env-doctor check`", doctor)
    print(f"| peak memory of `check`, of `report` | {own_megabytes([HELPER, 'check'], env):.1f} MB, ", end="")
    print(f"{own_megabytes([HELPER, 'report'], env):.1f} MB | | | |")


def against_cmake(folder, env):
    def configure(name, body, env=env):
        project = Project(folder / name, folder / name / "build", env).write(body, "CXX")
        return ["cmake", "-GNinja", "-S", project.source, "-B", project.build_dir, *project.arguments]

    bare = {**env, "XDG_CACHE_HOME": str(folder / "cache")}
    del bare["ACCEL_HELPER"]
    finding = "find_package(AccelToolchain REQUIRED)\n"
    asking = finding + "accel_kernel_architectures(a ARCHITECTURES 8.0 9.0a)\n" * 40
    empty, stock, ours, from_checkout, forty = in_turns(
        25,
        timer(configure("empty", ""), env, 3),
        timer(configure("stock", "find_package(CUDAToolkit REQUIRED)"), env, 3),
        timer(configure("ours", finding), env, 3),
        timer(configure("checkout", finding), bare, 3),
        timer(configure("asking", asking), env),
    )
    for name, time in (("installed", ours), ("from a checkout", from_checkout)):
        row(f"added to a warm configure, {name}", time - empty, "`find_package(CUDAToolkit)`", stock - empty)
    print(f"| forty calls of `accel_kernel_architectures` | {forty - ours:.0f} ms | | | |")
    cold, language = in_turns(
        5,
        timer(["cmake", "-P", "cmake/AccelCheck.cmake"], bare, 1, ["rm", "-rf", folder / "cache"]),
        timer(configure("language", "enable_language(CUDA)"), env, 1, ["rm", "-rf", folder / "language/build"]),
    )
    row("`AccelCheck.cmake`, empty cache", cold, "cold `enable_language(CUDA)`", language)


def megabytes_with_children(command, env):
    """The highest sum over its processes, in which a page that they share counts once."""
    peak = 0
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(OSError):
                children = [
                    pid
                    for file in Path(f"/proc/{process.pid}/task").glob("*/children")
                    for pid in file.read_text().split()
                ]
                texts = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in (process.pid, *children)]
                peak = max(peak, sum(int(size) for text in texts for size in re.findall(r"^Pss: +(\d+)", text, re.M)))
    return peak / 1024


def against_importing(env):
    python = installed("torch-newest", "bin/python")
    packages = [installed(name, "packages") for name in ("torchvision==0.29.2", "torchaudio==2.11.1")]
    env = {**env, "ACCEL_PYTHON": str(python), "PYTHONPATH": ":".join(map(str, packages))}
    importing = timer([python, "-c", "import torch"], env)
    ours, theirs = in_turns(7, timer([HELPER, "verify"], env), importing)
    row("`verify`, with torchvision and torchaudio", ours, "`import torch`", theirs)
    site = next(python.parents[1].glob("lib/*/site-packages"))
    audit = f"{installed('torch-abi-audit', 'bin/torch-abi-audit')} --env {site} || true"
    row("the same", ours, "`torch-abi-audit --env`", milliseconds(["sh", "-c", audit], env, 3, warmup=1))

    # Those for one CUDA, each once.
    others = ("cupy-cuda13x==14.2.0", "torchaudio==2.11.1", "torchvision==0.29.2")
    chosen = [package for package in PACKAGES if package.requirement not in others][-24:]
    # Its fix is FFmpeg, so apt is asked about four releases of that.
    [asking_apt] = [package for package in chosen if package.name == "torchcodec"]
    chosen.remove(asking_apt)
    with tempfile.TemporaryDirectory(dir=CACHE) as name:
        crowded = Environment(Path(name), "torch-cuda12", *chosen)
        verifying = timer(["sh", "-c", f"{HELPER} verify; true"], crowded.env)
        count = len(json.loads(run([HELPER, "verify", "--json"], env=crowded.env, status=None).stdout)["targets"])
        ours, theirs = in_turns(5, verifying, importing)
        row(f"`verify`, {count} GPU packages", ours, "`import torch`", theirs)
        peak = megabytes_with_children([HELPER, "verify"], crowded.env)
        print(f"| its peak memory, with the loaders' | {peak:.0f} MB | | | |")
        crowded.add(asking_apt.fetch())
        ours, theirs = in_turns(3, verifying, importing)
        row("with one more, whose fix asks apt", ours, "`import torch`", theirs)


def received_megabytes():
    """By this machine, on every interface."""
    lines = Path("/proc/net/dev").read_text().splitlines()[2:]
    return sum(int(line.partition(":")[2].split()[0]) for line in lines) / 1e6


def against_package_managers(folder):
    """Each run starts with an empty store and empty caches. The peer is the command that --dry-run prints."""
    home = folder / "installing"
    env = {**network_settings(), "HOME": str(home), "ACCEL_FS_ROOT": str(folder / "lean"), "ACCEL_ARCH": "8.0"}
    env["CONDA_PKGS_DIRS"] = str(home / "packages")
    with_micromamba = f"{installed('micromamba', 'bin')}:/usr/bin:/bin"
    for name, torch, path in (
        ("CUDA 12, by micromamba", "torch-cuda12", with_micromamba),
        ("CUDA 12, by py-rattler", "torch-cuda12", "/usr/bin:/bin"),
        ("CUDA 13, by pip", "torch-newest", "/usr/bin:/bin"),
    ):
        env.update(PATH=path, VIRTUAL_ENV=str(installed(torch)))
        clear = ["sh", "-c", 'rm -rf "$HOME"; mkdir "$HOME"']
        run(clear, env=env)
        by_hand = ["sh", "-ec", run([HELPER, "install", "--dry-run"], env=env).stdout]
        ours, theirs = in_turns(5, timer([HELPER, "install"], env, 1, clear), timer(by_hand, env, 1, clear))
        row(f"`install`, {name}", ours, "by hand", theirs)
        run(clear, env=env)
        before = received_megabytes()
        run([HELPER, "install"], env=env)
        print(f"| what that downloads | {received_megabytes() - before:.0f} MB | | | |")
    idle, check = in_turns(10, timer([HELPER, "check", "--install"], env, 3), timer([HELPER, "check"], env, 3))
    row("`check --install`, with nothing to do", idle, "`check`", check)


def installing_ourselves(folder):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run([sys.executable, "-m", "pip", "install", "--no-deps", f"--target={folder}/ourselves", CHECKOUT])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"| `pip install .`, processor time | {seconds:.0f} s | | | |")


def against_nvcc(folder, env):
    python = installed("torch-cuda", "bin/python")
    source = folder / "by-hand.cu"
    source.write_text("#include <ATen/cuda/CUDAContext.h>\n#include <cuda_fp16.h>\n#include <pybind11/pybind11.h>\n")
    headers = [f"-I{path}" for path in (installed("torch-cuda", "include"), *python.parents[1].glob("include/py*"))]
    nvcc = [installed("cuda129", "bin/nvcc"), "-ccbin=/usr/bin/g++", "-arch=sm_80", "-c", source, "-o", "/dev/null"]
    ours = milliseconds([HELPER, "check", "--compile", "--arch=8.0"], env, 3, warmup=0)
    row("`check --compile`", ours, "nvcc on the same headers", milliseconds([*nvcc, *headers], env, 3, warmup=0))


def watching(folder, env):
    (folder / "k.cpp").touch()
    (folder / "compiler").symlink_to(shutil.which("true"))
    step = f"{folder}/compiler -c {folder}/k.cpp -o {folder}/k.o"
    timing = (
        f"hyperfine -N --runs=500 --export-json={folder}/times.json '{step}' \"$CMAKE_CXX_COMPILER_LAUNCHER {step}\""
    )
    run([HELPER, "exec", "--", "sh", "-c", timing], env=env)
    bare, launched = (result["median"] * 1000 for result in json.loads((folder / "times.json").read_text())["results"])
    row("a step that does nothing, through the launcher", launched, "without it", bare)

    line = b"  [12/99] nvcc -std=c++17 -O3 -c k.cu\n  k.cu(7): warning: variable x was never used\n"
    (folder / "build.log").write_bytes(line * (100_000_000 // len(line)) + b"ValueError: at the end\n")
    explain = [HELPER, "explain", folder / "build.log"]
    ours, grep = in_turns(5, timer(explain, env), timer(["grep", "-ciE", "error|fatal", folder / "build.log"], env))
    row("`explain`, 100 MB", ours, "`grep -ciE 'error\\|fatal'`", grep)
    print(f"| its peak memory | {own_megabytes(explain, env):.1f} MB | | | |")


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
    return timer([HELPER, "report"], machine.env, 3), own_megabytes([HELPER, "report"], machine.env)


def cluster(folder, nodes):
    """Comparing that many machines with eight GPUs each, of which every hundredth is odd."""
    folder.mkdir()
    machine = Machine(folder)
    machine.torch("2.8.0", cuda="12.4")
    cuda(machine, "usr/local/cuda-12.4", "12.4.131")
    nvidia(machine, ["9.0"] * 8)
    machine.accel("report", "--save=usual.json")
    usual = (machine / "usual.json").read_text()
    for number in range(nodes):
        odd = usual.replace("NVIDIA H100", f"Model {number}")
        machine.write(f"nodes/node{number}.json", usual if number % 100 else odd)
    command = [HELPER, "compare", machine / "nodes"]
    return timer(command, machine.env, 10000 // nodes), own_megabytes(command, machine.env)


def picking(folder):
    """From a page on loopback, beside pip's own reading of it."""
    (folder / "picking").mkdir()
    machine = Machine(folder / "picking")
    lend_sources(machine)
    del machine.env["PYTHONDONTWRITEBYTECODE"]
    machine.env["PYTHONPYCACHEPREFIX"] = str(machine / "compiled")
    machine.torch("2.10.0+cu128", cuda="12.8")
    labels = [f"cu{cuda}torch2.{minor}" for cuda in (118, 124, 126, 128, 130) for minor in range(5, 15)]
    versions = [f"1.{number}%2B{label}" for number in range(20) for label in labels]
    names = [f"ops-{version}-cp3{n}-cp3{n}-linux_{CPU}.whl" for version in versions for n in range(10, 15)]
    machine.write("site/ops/index.html", "".join(f'<a href="{name}">{name}</a>\n' for name in names))
    python = machine / "venv/bin/python"
    with serving(machine / "site") as url:
        ours = [HELPER, "pick", "ops", "--from", url]
        pips = [python, "-m", "pip", "index", "versions", "--disable-pip-version-check", "-i", url, "ops"]
        times = in_turns(9, timer(ours, machine.env), timer(pips, machine.env))
    row(f"`pick`, {len(names):,} names", times[0], "`pip index versions`", times[1])


def guarding(folder):
    python = installed("torch-newest", "bin/python")
    env = {"HOME": str(folder), "ACCEL_PYTHON": str(python)}
    run([HELPER, "generate", "--backend=cpu", "--out", folder / "choice"], env=env)
    run([HELPER, "record", "--from=choice", "--package-version=1", "--python-file=_version.py"], env=env, cwd=folder)

    def inside(code):
        timed = f"import time; start = time.perf_counter()\n{code}\nprint(time.perf_counter() - start)"
        return lambda: float(run([python, "-c", timed], env=env, cwd=folder).stdout) * 1000

    times = in_turns(9, inside("import _version\nwith _version.guard(): pass"), inside("import torch"))
    row("The guard, with its import", times[0], "`import torch`", times[1])


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        env = container_environment(folder)
        env["ACCEL_PYTHON"] = str(installed("torch-cuda", "bin/python"))
        env["ACCEL_SEARCH_PATH"] = f"{installed('cuda121')}:{installed('cuda129')}"
        print("| Ours | | Against | | |\n|---|---|---|---|---|")
        against_torch(folder, env)
        against_cmake(folder, env)
        installing_ourselves(folder)
        against_nvcc(folder, env)
        watching(folder, env)
        against_importing(env)
        against_package_managers(folder)
        picking(folder)
        guarding(folder)
        usual, large = simulated(folder / "usual", 1), simulated(folder / "large", 10)
        times = in_turns(9, large[0], usual[0])
        row("`report`, ten times a usual machine", times[0], "the usual one", times[1])
        row("its peak memory", large[1], "the usual one", usual[1], "MB")
        small, large = cluster(folder / "rack", 1000), cluster(folder / "hall", 10000)
        times = in_turns(5, large[0], small[0])
        row("`compare`, 10,000 files", times[0], "1,000 files", times[1])
        row("its peak memory", large[1], "1,000 files", small[1], "MB")


if __name__ == "__main__":
    main()
