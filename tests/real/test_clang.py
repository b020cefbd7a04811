"""Debian's clang as the compiler of real CUDA toolkits."""

import re

import pytest
from support.lab import PORTABLE, SYSTEM_CUDA, ask, cmake, installed, wheel_tree
from support.machine import CHECKOUT, HELPER, run


@pytest.fixture(autouse=True)
def curand(env):
    """clang includes one of its headers, and these toolkits are without it."""
    env["CURAND_ROOT"] = str(next(installed("torch-cuda12").glob("lib/*/site-packages/nvidia/curand")))


def check(env, *arguments):
    return ask(env, "check", "--backend=cuda", "--torch=none", *arguments)


@pytest.mark.parametrize("which", ["oldest", "newest"])
def test_a_toolkit_that_it_cannot_use_is_passed_over(project, env, which):
    project.source, project.cmake = PORTABLE, cmake(which)
    env["ACCEL_SEARCH_PATH"] = str(installed("cuda129"))
    arguments = ["-DCMAKE_CUDA_COMPILER=clang++-19", "-DACCEL_ARCH=8.0;9.0+PTX", "-DACCEL_TORCH=none"]
    text = project.configure(*arguments, "-DCMAKE_CUDA_FLAGS=-DOWN", "-Wno-error=dev")
    assert "texture_fetch_functions.h" in text
    assert "CUDA compiler identification is Clang 19" in text
    assert re.search(r"clang\+\+-19 .*-DOWN.*saxpy\.cu", project.build())
    assert "built for +cu129" in run([project.build_dir / "saxpy"], env=env, status=None).stdout
    project.configure("-Wno-error=dev")
    assert "no work to do" in project.build()


def test_nvidias_wheels_and_architectures_for_each_source(project, env):
    project.source, project.cmake = CHECKOUT / "tests/real/kernels", cmake("newest")
    env.update(CUDACXX="clang++-22 -DFROM_PIN", ACCEL_TOOLKIT=str(wheel_tree("cuda132-pip")), ACCEL_TORCH="none")
    env["CURAND_ROOT"] = str(wheel_tree("torch-pip"))
    project.configure("-DACCEL_ARCH=8.0;9.0", "-DWITH=cuda", "-Wno-error=dev")
    lines = [line for line in project.build().splitlines() if "clang++-22" in line and " -c " in line]
    built = {re.search(r"(\w+)\.cu -o", line)[1]: re.findall(r"-arch=(sm_\w+)", line) for line in lines}
    assert built == {"narrow": ["sm_90a"], "everywhere": ["sm_80", "sm_90"], "neighbour": ["sm_80", "sm_90"]}
    assert all("-DFROM_PIN" in line for line in lines)


def test_a_project_that_never_heard_of_us(project, env):
    env.update(CUDACXX="clang++-19", ACCEL_SEARCH_PATH=str(installed("cuda121")), ACCEL_ARCH="8.0", ACCEL_TORCH="none")
    project.write("add_library(kernel SHARED kernel.cu)", "CXX CUDA")
    (project.source / "kernel.cu").write_text("static_assert(CUDA_VERSION == 12010);\n__global__ void kernel() {}\n")
    run([HELPER, "exec", "--", "cmake", "-GNinja", "-S", project.source, "-B", project.build_dir], env=env)
    assert "clang++-19" in project.build()


@pytest.mark.parametrize(
    ("clang", "toolkit", "status"),
    [("19", "cuda121", "ok"), ("19", "cuda129", "warning"), ("19", "", "error"), ("22", "", "warning")],
)
def test_its_limit_does_not_predict_failure(env, clang, toolkit, status):
    env["CUDACXX"] = f"clang++-{clang}"
    arguments = ["--arch=8.0", f"--toolkit={installed(toolkit) if toolkit else SYSTEM_CUDA}"]
    verdict = check(env, "--compile", *arguments)
    assert (verdict["status"], set(verdict.codes) - {"compiler-unsupported"}) == (status, set())
    if status != "ok":
        assert "unset CUDACXX" in verdict.finding("compiler-unsupported")


def test_the_architectures_are_clangs_own(env):
    env["ACCEL_TOOLKIT"] = str(installed("cuda129"))
    assert check(env, "--arch=12.0")["status"] == "ok"
    env["CUDACXX"] = "clang++-19"
    assert "clang++-19 with CUDA 12.9" in check(env, "--arch=12.0").finding("arch-unsupported")
    env["CUDACXX"] = "clang++-99"
    assert check(env)["status"] == "error"


def test_torchs_cmake_files_are_for_nvcc(project, env):
    env.update(CUDACXX="clang++-19", ACCEL_PYTHON=str(installed("torch-cuda", "bin/python")))
    env["ACCEL_TOOLKIT"] = str(installed("cuda129"))
    project.source = CHECKOUT / "examples/torch-extension"
    assert "torch's CMake files pass nvcc's flags" in project.configure("-DACCEL_ARCH=8.0", status=1)
    project.configure("-DACCEL_ALLOW=compiler-unsupported", "-Wno-error=dev")
    assert (
        "unknown argument: '-gencode'"
        in run(["ninja", "CMakeFiles/myops.dir/twice.cu.o"], cwd=project.build_dir, env=env, status=1).text
    )


def test_it_needs_curand(env):
    del env["CURAND_ROOT"]
    env.update(CUDACXX="clang++-19", ACCEL_TOOLKIT=str(installed("cuda121")))
    verdict = check(env)
    assert verdict.codes == ["library-missing"]
    assert "install cuda-12.1-curand" in verdict.finding("library-missing")


def test_a_program_that_it_would_run_is_missing(env):
    """Debian keeps it in a package that clang only recommends."""
    env.update(CUDACXX="clang++-22")
    hide = 'mount --bind /dev/null /usr/lib/llvm-22/bin/clang-linker-wrapper && exec "$@"'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", hide, "sh", HELPER, "check", "--backend=cuda"]
    assert "it runs clang-linker-wrapper, which is not installed" in run(command, env=env, status=1).stdout
