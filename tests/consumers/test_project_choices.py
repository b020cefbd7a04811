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


def test_a_saved_configure_replays_with_the_same_settings(machine, project):
    machine.torch("2.8.0", cuda="12.8")
    cuda(machine, "usr/local/cuda", "12.8.93")
    project.write("find_package(AccelToolchain REQUIRED)").configure(f"-DACCEL_SAVE={machine / 'saved.json'}")
    replay = machine.json("check", "--settings", "--replay", "saved.json")
    assert replay.settings["cmake"] == (project.build_dir / "accel-toolchain/settings.cmake").read_text()


def test_a_failed_configure_can_be_replayed(machine, project):
    machine.torch("2.8.0", cuda="12.8")
    machine.env["ACCEL_SAVE"] = str(machine / "saved.json")
    assert "[no-toolkit]" in project.write("find_package(AccelToolchain REQUIRED)").configure(status=1)
    assert machine.json("check", "--replay", "saved.json", status=1).codes == ["no-toolkit"]


def test_what_a_project_changes_afterwards_is_judged_by_the_helper(machine, project):
    cuda(machine, "usr/local/cuda", "12.8.93")
    other = cuda(machine, "opt/cuda-11.8", "11.8.89")
    body = f'find_package(AccelToolchain REQUIRED)\nset(CUDAToolkit_ROOT "{other}")\n'
    body += f'set(CUDAToolkit_BIN_DIR "{other}/bin" CACHE PATH "")'
    text = project.write(body).configure(f"-DACCEL_SAVE={machine / 'saved.json'}", status=1)
    assert "error [choice-overridden]" in text
    replay = machine.json("check", "--replay", "saved.json", status=1)
    assert replay.codes == ["choice-overridden", "foreign-toolkit-file"]
    assert "warning [choice-overridden]" in project.configure("-DACCEL_ALLOW=choice-overridden")


def test_a_configure_can_be_traced(machine, project):
    root = cuda(machine, "usr/local/cuda", "12.8.93")
    text = project.write("find_package(AccelToolchain REQUIRED)").configure("-DACCEL_TRACE=ON")
    assert f"run {root}/bin/nvcc --version: exited with status 0" in text
    assert "CMake Warning" not in text
