"""From `pip install torch` to a loaded extension, through real package managers, with no CUDA on the machine."""

import json
import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.installing import WITHOUT_USR_LOCAL, network_settings
from support.lab import cmake, installed
from support.machine import CHECKOUT, HELPER, run
from support.projects import Project

KERNEL = """#include <ATen/cuda/CUDAContext.h>
__global__ void kernel(float* x) { *x += 1; }
void launch(float* x) { kernel<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(x); }
extern "C" int release() { return CUDART_VERSION; }
"""
SETUP = """from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension
setup(name="k", ext_modules=[CUDAExtension("k", ["k.cu"])], cmdclass={"build_ext": BuildExtension})
"""
PROJECT = """cmake_minimum_required(VERSION 3.22)
project(k CXX)
find_package(AccelToolchain REQUIRED COMPONENTS Torch)
enable_language(CUDA)
find_package(Torch REQUIRED)
add_library(k MODULE k.cu)
target_link_libraries(k PRIVATE ${TORCH_LIBRARIES})
"""
LOAD = """import ctypes, sys, torch
major, minor = map(int, torch.version.cuda.split("."))
print(ctypes.CDLL(sys.argv[1]).release() == major * 1000 + minor * 10)
print(len({line.split()[-1] for line in open("/proc/self/maps") if "libcudart" in line}))"""

NVRTC_VERSION = """#include <cstdio>
#include <nvrtc.h>
int main() { int a, b; nvrtcVersion(&a, &b); printf("%d.%d", a, b); }
"""


@pytest.fixture
def env(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "bin").mkdir()
    yield {
        **network_settings(),
        "HOME": str(tmp_path / "home"),
        "PATH": f"{tmp_path / 'bin'}:/usr/bin:/bin",
        "ACCEL_HELPER": str(HELPER),
        "ACCEL_STORE": str(tmp_path / "store"),
        "ACCEL_ARCH": "8.0",
    }
    for folder in ("store", "home"):
        shutil.rmtree(tmp_path / folder, ignore_errors=True)


def bare(env, *command, **options):
    return run([*WITHOUT_USR_LOCAL, *command], env=env, **options)


def entries(env):
    listing = json.loads(run([HELPER, "install", "--list", "--json"], env=env).stdout)
    return {entry["name"]: entry["source"] for entry in listing["entries"]}


def provide(manager, env, tmp_path):
    """Leaves the machine this package manager and no better one."""
    env["ACCEL_PYTHON"] = str(installed("tools", "bin/python"))
    if manager == "micromamba":
        shutil.copy(installed("micromamba", "bin/micromamba"), tmp_path / "bin")
    elif manager in ("conda", "mamba"):
        env[f"{manager.upper()}_EXE"] = str(
            installed("conda" if manager == "conda" else "mamba-tool", f"bin/{manager}")
        )
    elif manager == "uv":
        (tmp_path / "bin/uv").symlink_to(installed("uv", "bin/uv"))
        run(["uv", "venv", "--python", env["ACCEL_PYTHON"], tmp_path / "venv"], env=env)
        env["ACCEL_PYTHON"] = str(tmp_path / "venv/bin/python")


@pytest.mark.parametrize("torch", ["torch-cuda12", "torch-newest"])
@pytest.mark.parametrize("tool", ["setuptools", "cmake"])
def test_one_command_builds_an_extension_that_loads(env, tmp_path, torch, tool):
    python = installed(torch, "bin/python")
    packages = sorted(next(installed(torch).glob("lib/*/site-packages")).iterdir())
    source = tmp_path / "source"
    source.mkdir()
    # Extensions also use what nobody asks for, and this torch's wheels bring.
    (source / "k.cu").write_text(KERNEL + "#include <cufft.h>\n")
    if tool == "setuptools":
        (source / "setup.py").write_text(SETUP)
        pip = [python.with_name("pip"), "install", "--no-build-isolation", "--target", tmp_path / "out", "."]
        bare(env, HELPER, "exec", "--install", "--", *pip, cwd=source)
    else:
        (source / "CMakeLists.txt").write_text(PROJECT)
        options = [f"-DAccelToolchain_DIR={CHECKOUT / 'cmake'}", f"-DPython_EXECUTABLE={python}", "-DACCEL_INSTALL=ON"]
        bare(env, cmake("newest"), "-GNinja", "-S", source, "-B", tmp_path / "out", *options)
        bare(env, cmake("newest"), "--build", tmp_path / "out")
    assert bare(env, python, "-c", LOAD, next((tmp_path / "out").glob("*k*.so"))).stdout == "True\n1\n"
    assert sorted(next(installed(torch).glob("lib/*/site-packages")).iterdir()) == packages
    assert len([name for name in entries(env) if name.startswith("cuda")]) == 1


@pytest.mark.parametrize(
    ("manager", "name"), [("micromamba", "12.6"), ("mamba", "12.8"), ("conda", "12.1"), ("uv", "13.0"), ("uv", "12.9")]
)
def test_each_package_manager_gives_a_toolkit_that_compiles(env, tmp_path, manager, name):
    provide(manager, env, tmp_path)
    bare(env, HELPER, "install", name)
    assert entries(env)[f"cuda-{name}"].endswith("py-rattler" if (manager, name) == ("uv", "12.9") else manager)
    assert f"CUDA {name} in {tmp_path / 'store'}" in bare(env, HELPER, "check", "--compile", "--backend=cuda").stdout


def test_beside_condas_torch_only_a_librarys_headers_are_fetched(env, tmp_path):
    provide("micromamba", env, tmp_path)
    env.update(ACCEL_PYTHON=str(installed("torch-cuda", "bin/python")), ACCEL_TOOLKIT=str(installed("cuda129")))
    (tmp_path / "k.cu").write_text("#include <cufft.h>\n")
    bare(env, HELPER, "exec", "--install", "--need=torch,cufft", "--", "nvcc", "-c", "k.cu", cwd=tmp_path)
    assert list(entries(env)) == ["cuda-12.9-cufft_headers"]


def test_a_library_from_the_store_is_found_at_run_time_beside_the_projects_own_run_path(env, tmp_path):
    provide("pip", env, tmp_path)
    (tmp_path / "main.cpp").write_text(NVRTC_VERSION)
    env.update(ACCEL_INSTALL="1", ACCEL_NEED="nvrtc", ACCEL_TOOLKIT=str(installed("cuda121")))
    for command in ("g++ main.cpp -lnvrtc", "g++ main.cpp -lnvrtc -Wl,-rpath,/opt/own $LDFLAGS"):
        bare(env, HELPER, "exec", "--", "sh", "-c", command, cwd=tmp_path)
        assert bare(env, tmp_path / "a.out").stdout == "12.1"
    body = "find_package(AccelToolchain REQUIRED nvrtc)\nadd_executable(main ../main.cpp)\ninstall(TARGETS main)\n"
    body += "target_link_libraries(main PRIVATE AccelToolchain::nvrtc)\n"
    body += "set_target_properties(main PROPERTIES INSTALL_RPATH /opt/own)"
    project = Project(tmp_path / "source", tmp_path / "build", env).write(body, "CXX")
    project.configure()
    project.build()
    run(["cmake", "--install", project.build_dir, "--prefix", tmp_path / "prefix"])
    assert bare(env, tmp_path / "prefix/bin/main").stdout == "12.1"


@pytest.mark.parametrize("manager", ["pip", "uv"])
def test_a_project_cannot_steer_the_installer_and_a_dollar_in_the_path_does_no_harm(env, tmp_path, manager):
    provide(manager, env, tmp_path)
    (tmp_path / "pip.py").write_text("open('ran', 'w')\n")
    (tmp_path / "pins.txt").write_text("nvidia-cuda-nvcc==0.0.1\n")
    (tmp_path / "pyproject.toml").write_text('[tool.uv]\noverride-dependencies = ["nvidia-cuda-nvcc==0.0.1"]\n')
    (tmp_path / "home/.pip").mkdir()
    (tmp_path / "home/.pip/pip.conf").write_text("[install]\nprefix = /nowhere\n")
    env.update(PIP_CONSTRAINT="pins.txt", UV_CONSTRAINT="pins.txt", ACCEL_INSTALL="13.0")
    env.update(ACCEL_STORE=str(tmp_path / "home/a$b/store"), XDG_CACHE_HOME=str(tmp_path / "home/c$d"))
    (tmp_path / "k.cu").write_text('#include <cstdio>\n__global__ void k() {}\nint main() { printf("ran"); }\n')
    bare(env, HELPER, "exec", "--", "sh", "-c", "nvcc k.cu -o k", cwd=tmp_path)
    assert (bare(env, tmp_path / "k").stdout, (tmp_path / "ran").exists()) == ("ran", False)
    assert entries(env)["cuda-13.0"].endswith(manager)


@pytest.mark.parametrize("manager", ["pip", "uv", "micromamba"])
def test_a_mirrors_token_is_not_repeated_from_the_managers_output(env, tmp_path, manager):
    provide(manager, env, tmp_path)
    mirror = "https://me:pa55w0rd@mirror.invalid/t/t0k3n-abcdef/simple"
    env.update(PIP_INDEX_URL=mirror, UV_INDEX_URL=mirror, UV_DEFAULT_INDEX=mirror, ACCEL_CONDA_CHANNEL=mirror)
    env.update(PIP_RETRIES="0", UV_HTTP_RETRIES="0", MAMBA_REMOTE_MAX_RETRIES="0")
    text = bare(env, "unshare", "--net", HELPER, "install", "13.0", status=1).text
    assert "mirror.invalid" in text
    assert "pa55w0rd" not in text
    assert "t0k3n" not in text


def test_a_machine_without_any_compiler(env, tmp_path):
    provide("micromamba", env, tmp_path)
    for name in ("unshare", "sh", "mount", "rm"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    env["PATH"] = str(tmp_path / "bin")
    (tmp_path / "k.cu").write_text('#include <iostream>\n__global__ void k() {}\nint main() { std::cout << "ran"; }\n')
    bare({**env, "ACCEL_INSTALL": "12.4"}, HELPER, "exec", "--", "sh", "-c", "$CUDACXX k.cu -o k", cwd=tmp_path)
    assert (list(entries(env)), bare(env, tmp_path / "k").stdout) == (["cuda-12.4", "gcc-13"], "ran")


@pytest.mark.parametrize(("manager", "major"), [("pip", 13), ("pip", 12), ("micromamba", 12), ("uv", 13)])
@pytest.mark.parametrize("trouble", ["cannot be reached", "the disk is full", "no such version"])
def test_trouble_is_named_and_leaves_a_sound_store(env, tmp_path, manager, major, trouble):
    provide(manager, env, tmp_path)
    env.update(PIP_RETRIES="0", UV_HTTP_RETRIES="0", MAMBA_REMOTE_MAX_RETRIES="0")
    version = f"{major}.77" if "version" in trouble else f"{major}.1"
    small_disk = 'mkdir "$ACCEL_STORE"; mount -t tmpfs -o size=150m,mode=755 none "$ACCEL_STORE"'
    script = f'{small_disk if "disk" in trouble else ":"}; "$0" install {version}; echo $?; ls -A "$ACCEL_STORE"'
    done = bare(env, *(["unshare", "--net"] if "reached" in trouble else []), "sh", "-c", script, HELPER)
    assert trouble in done.stderr.rpartition("could not be installed")[2]
    assert set(done.stdout.split()) - {"py-rattler"} == {"1", "accel-store.json", "lock"}


def test_a_kill_half_way_and_then_two_at_once(env, tmp_path):
    provide("micromamba", env, tmp_path)
    with subprocess.Popen([HELPER, "install", "12.4"], env=env, stderr=subprocess.DEVNULL) as first:
        while not (tmp_path / "store/cuda-12.4/bin").exists() and first.poll() is None:
            time.sleep(0.002)
        os.kill(first.pid, signal.SIGKILL)
    assert entries(env) == {}
    with ThreadPoolExecutor(2) as pool:
        texts = list(pool.map(lambda _: bare(env, HELPER, "install", "12.4").stderr, range(2)))
    assert sum("Installed CUDA 12.4" in text for text in texts) == 1
    assert "+cu124" in bare(env, HELPER, "check", "--compile", "--backend=cuda").stdout
