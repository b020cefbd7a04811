"""How far the choice reaches: functions, later changes, exported packages and superbuilds."""

import re

import pytest
from support.lab import cuda_targets, installed
from support.machine import CHECKOUT, run
from support.projects import Project

FIND = "find_package(AccelToolchain REQUIRED)"
KERNEL = "enable_language(CUDA)\nadd_library(kernel MODULE kernel.cu)"
LATER = f"{FIND}\n{KERNEL}\nset_target_properties(kernel PROPERTIES CUDA_ARCHITECTURES 90)"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (f"{LATER}\naccel_version_header(kernel PREFIX K VERSION 1)", "error [choice-overridden]"),
        (LATER, "warning [choice-overridden]"),
    ],
    ids=["recorded", "unrecorded"],
)
def test_a_target_with_other_architectures_is_reported(project, body, said):
    project.write(body, "CXX")
    (project.source / "kernel.cu").write_text("__global__ void kernel() {}\n")
    text = project.configure(
        "-DACCEL_TORCH=none", "-DACCEL_BACKEND=cuda", "-DACCEL_ARCH=8.6", status=int("error" in said)
    )
    assert said in text
    assert "kernel is built for" in text


@pytest.mark.parametrize("call", [f"function(find)\n{FIND}\nendfunction()\nfind()", "add_subdirectory(deps)"])
def test_the_choice_leaves_a_function_or_subfolder_and_not_the_run(project, call):
    checks = "find_package(CUDAToolkit REQUIRED)\nif(STOP OR CUDAToolkit_VERSION_MAJOR GREATER 12)\n"
    project.write(f"{call}\n{KERNEL}\n{checks}message(FATAL_ERROR stop)\nendif()", "CXX")
    (project.source / "deps").mkdir()
    (project.source / "deps/CMakeLists.txt").write_text(FIND)
    (project.source / "kernel.cu").write_text("static_assert(__CUDACC_VER_MAJOR__ == 12);\n")
    project.arguments += ["-DACCEL_TORCH=none", f"-DACCEL_TOOLKIT={installed('cuda129')}"]
    project.configure("-DACCEL_ARCH=8.6")
    assert cuda_targets(project.build(), "kernel.cu") == ["sm_86"]
    assert "86-real" not in (project.build_dir / "CMakeCache.txt").read_text()
    project.configure("-DSTOP=1", status=1)
    project.configure("-DSTOP=0", "-UACCEL_ARCH", "-DTORCH_CUDA_ARCH_LIST=9.0")
    assert cuda_targets(project.build(), "kernel.cu") == ["sm_90"]


def test_a_subfolder_with_a_compiler_of_its_own_is_reported(project):
    project.write(f"{FIND}\nadd_subdirectory(part)", "CXX")
    (project.source / "part").mkdir()
    own = f"set(CMAKE_CUDA_COMPILER {installed('cuda129', 'bin/nvcc')})"
    (project.source / "part/CMakeLists.txt").write_text(f"{own}\n{KERNEL}")
    (project.source / "part/kernel.cu").touch()
    text = project.configure("-DACCEL_TORCH=none", "-DACCEL_BACKEND=cuda", "-DACCEL_ARCH=8.6", status=1)
    assert f"kernel is built by {installed('cuda129')}" in text


def test_the_manuals_recipes_for_exporting_and_superbuilds(project, tmp_path):
    recipes = (CHECKOUT / "docs/cmake.md").read_text().partition("## Exporting")[2].partition("\n## ")[0]
    export, superbuild = re.findall(r"```cmake\n(.*?)```", recipes, re.S)
    library = (
        "add_library(kernels STATIC kernels.cpp)\naccel_enable_language()\naccel_kernel_sources(kernels SOURCES k.cu)"
    )
    project.write(
        f"{FIND}\n{library}\n{export}install(EXPORT kernels DESTINATION cmake)\ninclude(ExternalProject)\n{superbuild}",
        "CXX",
    )
    (project.source / "kernels.cpp").write_text(
        "#include <accel/version.h>\nvoid launch();\nint major() { launch(); return ACCEL_TOOLKIT_VERSION_MAJOR; }\n"
    )
    (project.source / "k.cu").write_text("__global__ void k() {}\nvoid launch() { k<<<1, 1>>>(); }\n")
    child = Project(project.source / "child", None, project.env).write("add_library(child kernel.cu)", "CXX CUDA")
    (child.source / "kernel.cu").write_text(
        "static_assert(__CUDACC_VER_MAJOR__ == 12);\n#if __CUDA_ARCH__ && __CUDA_ARCH__ < 860\n#error\n#endif\n"
    )
    project.configure("-DACCEL_TORCH=none", f"-DACCEL_TOOLKIT={installed('cuda129')}", "-DACCEL_ARCH=8.6;8.9")
    project.build()
    run(["cmake", "--install", project.build_dir, "--prefix", tmp_path / "prefix"])

    user = Project(tmp_path / "user", tmp_path / "user-build", project.env)
    program = "add_executable(user main.cpp)\ntarget_link_libraries(user kernels)"
    config = "".join(f"include(${{CMAKE_CURRENT_LIST_DIR}}/{name}.cmake)\n" for name in ("kernels-runtime", "kernels"))
    (tmp_path / "prefix/cmake/kernelsConfig.cmake").write_text(config)
    user.write(f"find_package(kernels REQUIRED PATHS {tmp_path}/prefix/cmake)\n{program}", "CXX")
    (user.source / "main.cpp").write_text(
        '#include <cstdio>\nint major();\nint main() { std::printf("%d", major()); }\n'
    )
    assert "kernels needs CUDAToolkit 12.9 or a later 12.x" in " ".join(user.configure(status=1).split())
    user.build_dir = tmp_path / "new-build"
    user.configure(f"-DCUDAToolkit_ROOT={installed('cuda129')}")
    user.build()
    assert user.output("user") == "12"
