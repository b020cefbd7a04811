"""explain on the output of failures that are made here, by builds that run without us."""

import pytest
from support.installing import WITHOUT_USR_LOCAL, network_settings
from support.lab import SYSTEM_CUDA, ask, cmake, environment_over, installed, wheel_tree
from support.machine import run

KERNEL = "__global__ void k() {}\n"
SETUP = """from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension
setup(name="k", ext_modules=[CUDAExtension("k", ["k.cu"])], cmdclass={"build_ext": BuildExtension})"""


@pytest.fixture
def cause(tmp_path, env):
    """Of a command's failure."""

    def explain_failure(source, *command):
        (tmp_path / "k.cu").write_text(source)
        done = run(command, cwd=tmp_path, env=env, status=None)
        assert done.returncode != 0
        (tmp_path / "build.log").write_text(done.text)
        return ask(env, "explain", tmp_path / "build.log").codes

    return explain_failure


@pytest.mark.parametrize(
    ("source", "flags", "code"),
    [
        ("#include <curand_kernel.h>\n", [], "library-missing"),
        ("int main() {}\n", ["-cudart=none", "-lcufft"], "library-missing"),
        (KERNEL, ["-arch=sm_60"], "arch-unsupported"),
        (KERNEL, ["-arch=sm_190"], "arch-unsupported"),
        ("int f(cudaDeviceProp p) { return p.clockRate; }\n", [], "toolkit-unsupported"),
        ('__global__ void k() { asm("cp.async.commit_group;"); }\n', ["-arch=sm_75"], "arch-unsupported"),
        ("__global__ void k() { nothing(); }\n", [], "source-error"),
        ('#include "absent.h"\n', ["-Xcompiler=-fdiagnostics-color=always"], "source-error"),
    ],
)
def test_nvcc(cause, env, source, flags, code):
    env["ACCEL_TOOLKIT"] = str(wheel_tree("cuda132-pip"))
    assert cause(source, wheel_tree("cuda132-pip") / "bin/nvcc", "k.cu", *flags) == [code]


def test_a_host_compiler_that_is_too_new(cause, env):
    too_new = installed("gcc-newest", "bin/x86_64-conda-linux-gnu-g++")
    env.update(ACCEL_TOOLKIT=str(installed("cuda121")), NVCC_CCBIN=str(too_new))
    assert cause(KERNEL, installed("cuda121", "bin/nvcc"), "-ccbin", too_new, "-c", "k.cu") == [
        "host-compiler-unsupported"
    ]


def test_a_compiler_that_runs_out_of_memory(cause):
    script = "ulimit -v 150000; c++ -x c++ -c k.cu"
    assert cause("#include <bits/stdc++.h>\n", "sh", "-c", script) == ["out-of-memory"]


def test_cmake_without_nvcc_on_the_path(cause, env, tmp_path):
    env.update(PATH="/usr/bin:/bin", ACCEL_SEARCH_PATH=str(installed("cuda129")))
    (tmp_path / "CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.22)\nproject(k CUDA)\n")
    assert cause(KERNEL, *WITHOUT_USR_LOCAL, cmake("newest"), "-B", "build") == ["choice-unused"]


def test_torch_refuses_another_major(cause, env, tmp_path):
    env["ACCEL_PYTHON"] = python = str(installed("torch-cuda12", "bin/python"))
    (tmp_path / "setup.py").write_text(SETUP)
    assert cause(KERNEL, python, "setup.py", "build") == ["toolkit-major-mismatch"]


def test_isolation_hides_torch(cause, env, tmp_path):
    programs = environment_over("torch-cuda12", tmp_path / "venv")
    env.update(network_settings(), ACCEL_PYTHON=str(programs / "python"))
    (tmp_path / "setup.py").write_text(SETUP)
    assert cause(KERNEL, programs / "pip", "wheel", "--use-pep517", ".") == ["torch-isolated"]


def test_a_standard_below_torchs(cause, env):
    env["ACCEL_PYTHON"] = str(installed("torch-newest", "bin/python"))
    [headers] = installed("torch-newest").glob("lib/*/site-packages/torch/include")
    command = [
        "c++",
        "-std=c++17",
        "-x",
        "c++",
        "-E",
        "-o/dev/null",
        f"-I{headers}",
        f"-I{SYSTEM_CUDA}/include",
        "k.cu",
    ]
    assert cause("#include <ATen/ATen.h>\n", *command) == ["standard-too-old"]


def test_a_package_for_another_torch(cause, env):
    python = installed("torch-cuda12", "bin/python")
    env.update(ACCEL_PYTHON=str(python), PYTHONPATH=str(installed("torchaudio==2.8.0", "packages")))
    assert cause("", python, "-c", "import torchaudio") == ["abi-mismatch"]
