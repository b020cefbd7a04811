"""A build folder under another shell, another clock and a vendor's own cache entries."""

import os
import time

from support.toolkits import TORCH_LIBRARIES, cuda, rocm

CHOICE = ("AccelToolchain_VARIANT", "AccelToolchain_ARCHITECTURES")


def test_the_request_is_kept_until_a_new_one_is_given(machine, project):
    machine.torch("2.6.0", cuda="12.4")
    cuda(machine, "usr/local/cuda-12.4", "12.4.131")
    cuda(machine, "usr/local/cuda-13.0", "13.0.88")
    machine.env["ACCEL_ARCH"] = "8.9"
    assert project.values(*CHOICE) == ["+cu124", "89-real"]
    del machine.env["ACCEL_ARCH"], machine.env["VIRTUAL_ENV"]
    assert project.values(*CHOICE) == ["+cu124", "89-real"]
    machine.env["TORCH_CUDA_ARCH_LIST"] = "9.0"
    assert project.values(*CHOICE) == ["+cu124", "90-real"]
    del machine.env["TORCH_CUDA_ARCH_LIST"]
    assert project.values(*CHOICE) == ["+cu124", "90-real"]
    assert project.values(*CHOICE, arguments=["-UACCEL_KEPT_*"])[0] == "+cu130"


def test_gpu_targets_are_a_request_unless_a_package_cached_them(machine, project):
    rocm(machine, "opt/rocm", "6.4.43483", "6.4.1")
    call = 'find_package(AccelToolchain REQUIRED)\nset(AMDGPU_TARGETS gfx803 CACHE STRING "")'
    first = project.values(*CHOICE, call=call)
    assert project.values(*CHOICE, call=call) == first
    assert project.values(*CHOICE, call=call, arguments=["-DAMDGPU_TARGETS=gfx942"])[1] == "gfx942"


def test_a_time_in_the_future_does_not_make_ninja_loop(machine, project):
    os.utime(machine.torch("2.6.0+cpu"), (time.time() + 3600,) * 2)
    project.values(*CHOICE)
    assert "--regenerate-during-build" not in project.build()


def test_only_a_change_of_torch_runs_cmake_again(machine, project):
    torch = machine.torch("2.6.0+cpu")
    project.values(*CHOICE)
    machine.package("other", "1.0")
    assert "--regenerate-during-build" not in project.build()
    (torch / "version.py").unlink()
    machine.torch("2.7.0+cpu")
    assert "--regenerate-during-build" in project.build()


def test_a_later_call_leaves_the_first_ones_results(machine, project):
    cuda(machine, "usr/local/cuda", "12.4.131")
    body = """find_package(AccelToolchain REQUIRED)
    add_subdirectory(part)
    find_package(AccelToolchain QUIET COMPONENTS cudnn)
    add_library(whole INTERFACE)
    accel_version_header(whole PREFIX WHOLE VERSION 1)"""
    part = "set(ACCEL_BACKEND cpu)\nfind_package(AccelToolchain REQUIRED)\nadd_library(part INTERFACE)\n"
    machine.write(project.source / "part/CMakeLists.txt", part + "accel_version_header(part PREFIX PART VERSION 1)")
    assert "a later call chose +cpu, and the first one +cu124" in project.write(body).configure()
    for header, variant in (("accel/version.h", "+cu124"), ("whole/version.h", "+cu124"), ("part/version.h", "+cpu")):
        first = min(project.build_dir.rglob(header), key=lambda path: len(path.parts))
        assert f'VARIANT "{variant}"' in first.read_text()


def test_the_older_name_of_the_interpreter_and_torchs_compile_feature(machine, project):
    torch = machine.torch("2.16.0", site=machine.python("other"), cuda="12.8")
    config = "target_compile_features(torch INTERFACE cxx_std_20)\n"
    machine.write(torch / "share/cmake/Torch/TorchConfig.cmake", config)
    cuda(machine, "usr/local/cuda", "12.8.93", libraries=TORCH_LIBRARIES)
    arguments = [f"-DPYTHON_EXECUTABLE={machine / 'other/bin/python'}", "-DCMAKE_CXX_STANDARD=17"]
    call = "find_package(AccelToolchain REQUIRED COMPONENTS Torch)"
    assert project.values("CMAKE_CUDA_STANDARD", call=call, arguments=arguments) == ["20"]
