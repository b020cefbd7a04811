"""Other people's CMake projects, unmodified, with the package injected."""

import os
import re

import pytest
from support.lab import SYSTEM_CUDA, cmake, installed, wheel_tree
from support.machine import CHECKOUT, run
from support.upstream import unpack

EVERY_PROJECT = os.environ.get("ACCEL_TEST_UPSTREAM") == "all"


def places(*quick):
    """The quick ones run with the other real tests, and the rest from tests/upstream/run."""
    return pytest.mark.parametrize("place", ["conda", "wheels"] if EVERY_PROJECT else quick, indirect=True)


class Place:
    """A torch and its toolkit, with CUDA 13.0 on PATH. Any other nvcc or runtime header fails."""

    def __init__(self, name, folder, env):
        self.name, self.folder, self.env = name, folder, env
        if name == "conda":
            torch, toolkit, self.cmake, (major, minor) = "torch-cuda", installed("cuda129"), "cmake", (12, 9)
        else:
            torch, toolkit, self.cmake, (major, minor) = (
                "torch-newest",
                wheel_tree("cuda132-pip"),
                cmake("newest"),
                (13, 2),
            )
            del env["CUDA_HOME"]
        self.python = installed(torch, "bin/python")
        guard = folder / "guard.h"
        guard.write_text(
            f"#if __CUDACC_VER_MAJOR__ != {major} || __CUDACC_VER_MINOR__ != {minor}\n#error another nvcc\n#endif\n"
            f"#if defined(CUDART_VERSION) && CUDART_VERSION!= {major * 1000 + minor * 10}\n#error headers\n#endif\n"
        )
        env.update(ACCEL_SEARCH_PATH=str(toolkit), NVCC_APPEND_FLAGS=f"-include {guard}")

    def configure(self, source, *arguments):
        inject = f"-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES={CHECKOUT}/cmake/AccelInject.cmake"
        command = [self.cmake, "-GNinja", "-S", source, "-B", self.folder / "build", inject, *arguments]
        return run(command, env=self.env).text

    def ninja(self, kernel):
        targets = run(["ninja", "-C", self.folder / "build", "-t", "targets", "all"], env=self.env).stdout
        target = re.search(rf"^\S*/{kernel}\.cu\.o", targets, re.M)[0]
        return run(["ninja", "-C", self.folder / "build", "-v", target], env=self.env).text


@pytest.fixture
def place(request, tmp_path, env):
    return Place(request.param, tmp_path, env)


@places()
def test_torch_scatter_by_cmake(place):
    """Its policies are those of CMake 3.0, and it sets C++14."""
    source = unpack("torch-scatter", place.folder)
    arguments = [f"-DACCEL_PYTHON={place.python}", "-DWITH_CUDA=ON", "-DWITH_PYTHON=OFF", "-DACCEL_ARCH=8.0"]
    place.configure(source, *arguments, "-DCMAKE_POLICY_VERSION_MINIMUM=3.5")
    assert "raised the standard" in place.ninja("scatter_cuda")


@places("conda")
def test_ggml(place):
    """It asks for native without a GPU, links the driver, and looks for NCCL in /usr/local/cuda."""
    source = unpack("llama-cpp-python", place.folder) / "vendor/llama.cpp"
    arguments = [f"-DLLAMA_BUILD_{part}=OFF" for part in ("COMMON", "TESTS", "TOOLS", "EXAMPLES", "SERVER", "APP")]
    text = place.configure(source, f"-DACCEL_PYTHON={place.python}", "-DGGML_CUDA=ON", *arguments)
    assert "[foreign-toolkit-file]" not in text
    assert str(SYSTEM_CUDA) not in (place.folder / "build/build.ninja").read_text().partition("Built-in targets")[0]
    assert "libnccl" in (place.folder / "build/build.ninja").read_text()
    place.ninja("scale")


@places("conda")
def test_vllm(place):
    """The projects that it would fetch are left out: CUTLASS, and those in cmake/external_projects."""
    source = unpack("vllm", place.folder)
    for file in source.glob("cmake/external_projects/*.cmake"):
        file.write_text("")
    (place.folder / "cutlass").mkdir()
    (place.folder / "cutlass/empty").touch()
    place.cmake = cmake("newest")
    place.env["PYTHONPATH"] = str(installed("build-helpers", "packages"))
    arguments = [f"-DVLLM_PYTHON_EXECUTABLE={place.python}", f"-DVLLM_CUTLASS_SRC_DIR={place.folder}/cutlass"]
    text = place.configure(source, *arguments, "-DACCEL_ARCH=7.5")
    assert "[choice-overridden]" not in text
    assert f"in {place.python.parents[1]}/" in re.search(r"  torch .*", text)[0]
    place.ninja("cuda_utils_kernels")
