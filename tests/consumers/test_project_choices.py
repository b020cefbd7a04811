"""What a project can say and ask in CMake, and what AccelInject.cmake does for one that says nothing."""

from support.machine import CHECKOUT
from support.toolkits import cuda

INJECT = f"-DCMAKE_PROJECT_INCLUDE_BEFORE={CHECKOUT}/cmake/AccelInject.cmake"


def test_a_kernels_architectures_before_any_target(machine, project):
    cuda(machine, "usr/local/cuda", "12.8.93")
    call = "set(ACCEL_SUPPORTED_ARCH 8.6 9.0)\nfind_package(AccelToolchain REQUIRED)\n"
    call += "accel_kernel_architectures(some ARCHITECTURES 8.0 9.0a FLAGS flags)\n"
    call += "accel_kernel_architectures(none ARCHITECTURES 10.0f gfx942 FLAGS no_flags)"
    flags = "-gencode=arch=compute_80,code=sm_80;-gencode=arch=compute_90a,code=sm_90a"
    values = project.values("some", "flags", "none", "no_flags", call=call, arguments=["-DACCEL_ARCH=all"])
    assert values == ["80-real;90a-real", flags, "", ""]


def test_a_target_for_each_library_that_was_asked_for(machine, project):
    root = cuda(machine, "usr/local/cuda", "12.8.93", libraries=["cublas"])
    call = "find_package(AccelToolchain REQUIRED COMPONENTS cublas OPTIONAL_COMPONENTS nccl)\n"
    call += "get_target_property(file AccelToolchain::cublas INTERFACE_LINK_LIBRARIES)\n"
    call += "if(TARGET AccelToolchain::nccl)\n  set(nccl there)\nendif()"
    assert project.values("file", "nccl", call=call) == [str(next(root.rglob("libcublas.so"))), ""]


def test_a_projects_own_variable_names_the_python(machine, project):
    machine.torch("2.6.0+cpu")
    machine.torch("2.8.0+cpu", site=machine.python("other"))
    arguments = [f"-DOPS_PYTHON_EXECUTABLE={machine / 'other/bin/python'}"]
    assert project.values("AccelToolchain_TORCH_VERSION", arguments=arguments) == ["2.8.0+cpu"]


def test_injected_without_a_toolkit_it_stops_only_a_project_that_uses_one(machine, project):
    machine.torch("2.8.0", cuda="12.8")
    assert "[no-toolkit]" in project.write("").configure(INJECT)
    assert "uses a GPU toolkit" in project.write("set(CUDAToolkit_BIN_DIR /found/bin)").configure(INJECT, status=1)
