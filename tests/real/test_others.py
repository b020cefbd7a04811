"""Small projects that do not know of us, each with one habit that real ones have."""

import json
import re
import shutil

import pytest
from support.lab import SYSTEM_CUDA, cmake, cuda_targets, installed, wheel_tree
from support.machine import CHECKOUT, HELPER, run

KERNEL = "enable_language(CUDA)\nadd_library(k MODULE k.cu)\n"
SETUP = """from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension
setup(name="k", ext_modules=[CUDAExtension("k", ["k.cu", "host.cpp"])], cmdclass={"build_ext": BuildExtension})"""


@pytest.fixture
def other(project, env):
    """For conda's CUDA 12.9, with 13.0 on PATH."""
    env.update(ACCEL_PYTHON=str(installed("torch-cuda", "bin/python")), ACCEL_SEARCH_PATH=str(installed("cuda129")))
    project.arguments = [f"-DCMAKE_PROJECT_INCLUDE_BEFORE={CHECKOUT}/cmake/AccelInject.cmake", "-Wno-error=dev"]
    project.source.mkdir()
    (project.source / "k.cu").write_text("static_assert(CUDART_VERSION == 12090);\n__global__ void k() {}\n")
    return project


def test_plain_nvcc_in_a_makefile(other, env):
    (other.source / "Makefile").write_text("k.o: k.cu\n\tnvcc -arch=sm_80 -c k.cu\n")
    run(["make"], cwd=other.source, env=env, status=2)
    run([HELPER, "exec", "--", "make"], cwd=other.source, env=env)


def test_meson_with_nvidias_wheels(tmp_path, env):
    (tmp_path / "k.cu").write_text("static_assert(CUDART_VERSION == 13020);\nint main() { return 0; }\n")
    (tmp_path / "meson.build").write_text(
        "project('k', 'cpp', 'cuda')\nexecutable('k', 'k.cu', dependencies: dependency('cuda', modules: 'cudart'))\n"
    )
    steps = f"{installed('meson', 'bin/meson')} setup build && ninja -C build"
    run([HELPER, "exec", "--toolkit", wheel_tree("cuda132-pip"), "--", "sh", "-c", steps], cwd=tmp_path, env=env)


def test_its_own_default_architectures_stay_until_the_user_asks(other):
    other.write(f"if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\nset(CMAKE_CUDA_ARCHITECTURES 89)\nendif()\n{KERNEL}", "CXX")
    for _ in range(2):
        other.configure()
        (other.source / "k.cu").touch()
        assert cuda_targets(other.build(), "k.cu") == ["compute_89", "sm_89"]
    other.configure("-DACCEL_ARCH=8.0")
    assert cuda_targets(other.build(), "k.cu") == ["sm_80"]


def test_without_a_default_of_its_own_it_starts_at_volta(other):
    other.write(KERNEL, "CXX").configure()
    other.configure()
    numbers = [int(re.search(r"\d+", name)[0]) for name in cuda_targets(other.build(), "k.cu")]
    assert min(numbers) == 70


def test_an_architecture_of_its_own_that_cannot_be_built(other):
    """CUDA 12.9 builds for Thor, but as 101."""
    other.write(KERNEL + "set_target_properties(k PROPERTIES CUDA_ARCHITECTURES 110)", "CXX")
    assert "[arch-unsupported]" in other.configure(status=1)


def test_its_own_ccbin_is_kept_and_checked(other, env):
    own = installed("cuda129", "bin/x86_64-conda-linux-gnu-g++")
    (other.source / "own.cu").write_text("static_assert(__GNUC__ == 14);\n")
    run([HELPER, "exec", "--", "nvcc", "-ccbin", own, "-c", "own.cu"], cwd=other.source, env=env)
    too_new = installed("gcc-newest", "bin/x86_64-conda-linux-gnu-g++")
    other.write(f"{KERNEL}target_compile_options(k PRIVATE -ccbin={too_new})", "CXX")
    assert "[host-compiler-unsupported]" in other.configure("-DACCEL_ARCH=8.0")
    assert "unsupported GNU version" in other.build(status=1)


def test_a_header_from_a_toolkit_that_lost(other):
    other.write(f"find_path(NPP_INCLUDE_DIR cuda.h HINTS {SYSTEM_CUDA}/include NO_DEFAULT_PATH)", "CXX")
    assert "[foreign-toolkit-file]" in other.configure()


def test_a_python_of_its_own_with_another_torch(other):
    python = installed("torch-cpu", "bin/python")
    other.write(f"set(OPS_PYTHON_EXECUTABLE {python})\nfind_package(Torch REQUIRED)", "CXX")
    assert "OPS_PYTHON_EXECUTABLE has the one in" in " ".join(other.configure("-DACCEL_ARCH=8.0").split())


def test_the_drivers_stub_is_made_for_nvidias_wheels(project, env):
    env.update(ACCEL_TOOLKIT=str(wheel_tree("cuda132-pip")))
    body = "find_package(AccelToolchain REQUIRED)\nfind_package(CUDAToolkit REQUIRED)\nadd_library(f SHARED f.cpp)\n"
    project.cmake = cmake("newest")
    project.write(body + "target_link_libraries(f PRIVATE CUDA::cuda_driver -Wl,--no-undefined)", "CXX")
    # These have versioned and per-thread names behind their macros.
    calls = "cuInit(0) + cuMemFree(0) + cuStreamSynchronize(0) + cuMemcpyHtoD(0, 0, 0)"
    source = f"#define CUDA_API_PER_THREAD_DEFAULT_STREAM\n#include <cuda.h>\nint f() {{ return {calls}; }}\n"
    (project.source / "f.cpp").write_text(source)
    project.configure()
    project.build()
    dynamic = run(["readelf", "-d", project.build_dir / "libf.so"]).stdout
    assert "[libcuda.so.1]" in dynamic
    assert "stubs" not in dynamic


@pytest.mark.parametrize("launcher", ["ccache", "sccache"])
@pytest.mark.parametrize("way", ["cmake", "setuptools"])
def test_a_second_build_comes_from_the_compiler_cache(other, env, tmp_path, launcher, way):
    program = shutil.which("ccache") if launcher == "ccache" else installed("sccache", "bin/sccache")
    env.update(ACCEL_LAUNCHER=str(program), ACCEL_ARCH="8.0", SCCACHE_SERVER_UDS=str(tmp_path / "server"))
    (other.source / "host.cpp").write_text("int host() { return 1; }\n")
    (other.source / "setup.py").write_text(SETUP)
    other.write(KERNEL + "target_sources(k PRIVATE host.cpp)", "CXX")
    try:
        for _ in range(2):
            shutil.rmtree(other.build_dir, ignore_errors=True)
            if way == "cmake":
                other.configure()
            run([program, "--zero-stats"], env=env)
            if way == "cmake":
                other.build()
            else:
                build = [env["ACCEL_PYTHON"], "setup.py", "build", "-b", other.build_dir]
                run([HELPER, "exec", "--", *build], cwd=other.source, env=env)
        if launcher == "ccache":
            counts = dict(map(str.split, run([program, "--print-stats"], env=env).stdout.splitlines()))
            assert int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"]) == 2
        else:
            stats = json.loads(run([program, "--show-stats", "--stats-format=json"], env=env).stdout)["stats"]
            assert {"C/C++", "CUDA"} <= stats["cache_hits"]["counts"].keys()
            assert not stats["cache_misses"]["counts"]
    finally:
        if launcher == "sccache":
            run([program, "--stop-server"], env=env, status=None)
