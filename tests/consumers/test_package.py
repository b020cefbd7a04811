"""What find_package reads, what it sets, and what it does on the next run."""

import os
import time

import pytest
from support.machine import CHECKOUT
from support.toolkits import TORCH_LIBRARIES, cuda

RESULTS = "BACKEND VARIANT TOOLKIT_ROOT TOOLKIT_VERSION COMPILER ARCHITECTURES TORCH_VERSION TORCH_CXX11_ABI"


@pytest.fixture
def root(machine):
    torch = machine.torch("2.4.0+cu124", cuda="12.4", abi=False)
    machine.write(torch / "share/cmake/Torch/TorchConfig.cmake", "set_target_properties(x PROPERTIES CXX_STANDARD 17)")
    return cuda(machine, "usr/local/cuda-12.4", "12.4.131", libraries=TORCH_LIBRARIES)


def test_results(project, root):
    values = project.values(*(f"AccelToolchain_{name}" for name in RESULTS.split()), arguments=["-DACCEL_ARCH=8.0;90"])
    assert values == ["cuda", "+cu124", str(root), "12.4", f"{root}/bin/nvcc", "80-real;90", "2.4.0+cu124", "0"]
    cache = (project.build_dir / "CMakeCache.txt").read_text()
    assert "CMAKE_CUDA" not in cache


def test_an_error_stops_only_a_required_call(machine, project):
    machine.torch("2.4.0", cuda="12.4")
    assert project.values("AccelToolchain_FOUND", "CMAKE_CUDA_COMPILER", call="find_package(AccelToolchain QUIET)") == [
        "0",
        "",
    ]
    assert "[no-toolkit]" in project.write("find_package(AccelToolchain REQUIRED)").configure(status=1)


def test_components(project, root):
    call = "find_package(AccelToolchain REQUIRED COMPONENTS Torch cublas OPTIONAL_COMPONENTS cudnn nvrtc)\n"
    call += "get_directory_property(defined COMPILE_DEFINITIONS)"
    found = [f"AccelToolchain_{name}_FOUND" for name in ("Torch", "cublas", "cudnn", "nvrtc")]
    values = project.values(*found, "CMAKE_CXX_STANDARD", "CMAKE_CUDA_STANDARD", "defined", call=call)
    assert values == ["TRUE", "TRUE", "FALSE", "TRUE", "17", "17", "_GLIBCXX_USE_CXX11_ABI=0"]
    assert "[library-missing]" in project.write("find_package(AccelToolchain REQUIRED cudnn)").configure(status=1)


def test_a_cache_variable_beats_the_environment(machine, project, root):
    machine.env["ACCEL_BACKEND"] = "rocm"
    assert project.values("AccelToolchain_VARIANT", arguments=["-DACCEL_BACKEND=cpu"]) == ["+cpu"]


@pytest.mark.parametrize("variable", ["Python_EXECUTABLE", "Python3_EXECUTABLE", "Torch_DIR", "CMAKE_PREFIX_PATH"])
def test_the_projects_own_torch_counts(machine, project, root, variable):
    torch = machine.torch("2.9.0+cpu", site=machine.python("other"))
    folder = machine.write(torch / "share/cmake/Torch/TorchConfig.cmake").parent
    value = {"Torch_DIR": folder, "CMAKE_PREFIX_PATH": folder.parent}.get(variable, machine / "other/bin/python")
    assert project.values("AccelToolchain_TORCH_VERSION", "Torch_DIR", arguments=[f"-D{variable}={value}"]) == [
        "2.9.0+cpu",
        str(folder),
    ]


@pytest.mark.parametrize("variable", ["CUDAToolkit_ROOT", "CUDA_TOOLKIT_ROOT_DIR", "CMAKE_CUDA_COMPILER"])
def test_stock_variables_are_pins(machine, project, root, variable):
    other = cuda(machine, "sw", "13.0.88")
    value = other / "bin/nvcc" if variable.endswith("COMPILER") else other
    project.write("find_package(AccelToolchain REQUIRED)")
    assert f"(pinned by {variable})" in project.configure(f"-D{variable}={value}", status=1)
    assert "[pin-conflict]" in project.configure(f"-DACCEL_TOOLKIT={root}", status=1)


def test_a_second_call_agrees_with_the_first(machine, project, root):
    machine.env["CUDAARCHS"] = "80-virtual;90"
    call = "find_package(AccelToolchain REQUIRED)\nset(CMAKE_CUDA_ARCHITECTURES OFF)\n"
    call += "find_package(AccelToolchain REQUIRED Torch)"
    assert project.values("AccelToolchain_ARCHITECTURES", "AccelToolchain_TOOLKIT_ROOT", call=call) == [
        "80-virtual;90",
        str(root),
    ]


def test_changing_torch_reruns_cmake_and_nothing_else_rebuilds(machine, project, root):
    project.source = CHECKOUT / "examples/minimal"
    project.configure()
    project.build()
    project.configure()
    assert "no work to do" in project.build()
    # As conda does it: a file with an old time, in a folder that has changed.
    time.sleep(0.05)
    (machine.site / "torch/version.py").unlink()
    os.utime(machine.torch("2.5.0+cu124", cuda="12.4") / "version.py", (0, 0))
    project.build()
    assert "torch 2.5.0+cu124" in project.output("minimal")


def test_a_wheel_named_for_another_variant_stops_the_build(project, root):
    project.write("find_package(AccelToolchain REQUIRED)")
    assert "[variant-mismatch]" in project.configure("-DSKBUILD_PROJECT_VERSION_FULL=1.0+cpu", status=1)
    project.configure("-DSKBUILD_PROJECT_VERSION_FULL=1.0+cu124.g12")


def test_a_projects_own_header(machine, project, root):
    main = "#include <ops/version.h>\n#include <stdio.h>\n"
    main += 'int main(void) { printf("%s %d", OPS_VERSION, OPS_VERSION_MINOR); }'
    machine.write(project.source / "main.c", main)
    body = 'find_package(AccelToolchain REQUIRED)\nset(USE_X "a;]]\\"")\nadd_executable(ops main.c)\n'
    project.write(body + "accel_version_header(ops PREFIX OPS VERSION 1.08 FLAGS USE_X)", "C").configure()
    project.build()
    assert project.output("ops") == "1.8+cu124 8"
    assert machine.json("verify", project.build_dir / "ops")["record"]["flag.USE_X"] == 'a;]]"'


@pytest.mark.parametrize("name", ["a b", "it's $HOME @x@ #", "[[x]]", "caf\u00e9\udcff"], ids=ascii)
def test_a_path_stays_text(machine, project, name):
    root = cuda(machine, f"sw/{name}", "12.4.131")
    machine.env["ACCEL_TOOLKIT"] = str(root)
    assert project.values("CMAKE_CUDA_COMPILER") == [f"{root}/bin/nvcc"]


@pytest.mark.parametrize("name", ["a;b", 'a"b', "a]]b", "a\nb", "${x}", "a\\b"], ids=ascii)
def test_a_path_that_cmake_cannot_take_is_refused_by_name(machine, project, name):
    machine.env["ACCEL_TOOLKIT"] = str(cuda(machine, f"sw/{name}", "12.4.131"))
    text = project.write("find_package(AccelToolchain REQUIRED)").configure(status=1)
    assert f"[path-unsupported]: CMake cannot take the path {machine / 'sw'}/{name.splitlines()[0]}" in text
