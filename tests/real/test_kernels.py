"""One source for each backend, architectures for each source, and projects that never heard of us."""

import json
import re
import shutil

import pytest
from support.lab import PORTABLE, cmake, cuda_targets, installed
from support.machine import CHECKOUT, HELPER, run

KERNELS = CHECKOUT / "tests/real/kernels"


@pytest.mark.parametrize(
    ("backend", "architecture", "variant", "which"),
    [
        ("cpu", "", "+cpu", "system"),
        ("cuda", "8.0", "+cu13", "system"),
        ("rocm", "gfx90a", "+rocm5.2", "oldest"),
        ("rocm", "gfx90a", "+rocm5.2", "system"),
        ("rocm", "gfx90a", "+rocm5.2", "newest"),
    ],
)
def test_the_portable_example(project, env, backend, architecture, variant, which):
    project.source, project.cmake = PORTABLE, cmake(which)
    project.configure(
        f"-DACCEL_BACKEND={backend}", f"-DACCEL_ARCH={architecture}", "-DACCEL_TORCH=none", "-Wno-error=dev"
    )
    project.build()
    program = project.build_dir / "saxpy"
    assert f"built for {variant}" in run([program], env=env, status=None).stdout
    assert backend != "rocm" or b"amdgcn-amd-amdhsa--gfx90a" in program.read_bytes()
    can_run = run([HELPER, "has", backend], env=env, status=None).returncode == 0
    assert ("Passed" if can_run else "Skipped") in project.test()


@pytest.mark.parametrize(("torch", "which"), [(False, "system"), (True, "newest")])
def test_cuda_architectures_for_each_source(project, env, torch, which):
    project.source, project.cmake = KERNELS, cmake(which)
    env.update(ACCEL_TOOLKIT=str(installed("cuda129")), ACCEL_PYTHON=str(installed("torch-cuda", "bin/python")))
    text = project.configure(
        "-DACCEL_ARCH=8.0;9.0;10.0f;86-virtual", f"-DWITH={'Torch' if torch else 'nvml'}", "-Wno-error=dev"
    )
    assert "narrow=90a-real nowhere=." in text
    assert "arch-rerouted" in text
    log = project.build()
    assert cuda_targets(log, "narrow.cu") == ["sm_90a"]
    for source in ("everywhere.cu", "neighbour.cu"):
        assert cuda_targets(log, source) == ["compute_86", "sm_100f", "sm_80", "sm_90"]
    assert "nowhere.cu" not in log


def test_hip_architectures_for_each_source(project):
    project.source = KERNELS
    project.configure("-DACCEL_BACKEND=rocm", "-DACCEL_TORCH=none", "-DACCEL_ARCH=gfx908;gfx90a")
    lines = [line for line in project.build().splitlines() if "clang++" in line]
    built = {re.search(r"(\w+)\.cu$", line.strip())[1]: re.findall(r"-arch=(gfx\w+)", line) for line in lines}
    assert built == {"narrow": ["gfx90a"], "everywhere": ["gfx908", "gfx90a"], "neighbour": ["gfx908", "gfx90a"]}


@pytest.mark.parametrize("way", ["inject", "exec", "cmake_args"])
def test_a_project_that_never_heard_of_us(project, env, way):
    env.update(
        ACCEL_SEARCH_PATH=str(installed("cuda129")),
        ACCEL_PYTHON=str(installed("torch-cuda", "bin/python")),
        ACCEL_ARCH="8.6",
    )
    shutil.copytree(CHECKOUT / "examples/torch-extension", project.source)
    project.write("find_package(Torch REQUIRED)\nadd_library(twice STATIC twice.cu)", "CXX CUDA")
    configure = ["cmake", "-GNinja", "-S", project.source, "-B", project.build_dir]
    if way == "inject":
        run([*configure, f"-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES={CHECKOUT}/cmake/AccelInject.cmake"], env=env)
    elif way == "exec":
        run([HELPER, "exec", "--", *configure], env=env)
    else:
        run([*configure, *json.loads(run([HELPER, "env", "--json"], env=env).stdout)["cmake_args"]], env=env)
    log = project.build()
    nvcc = re.search(r"(\S+/bin/nvcc) -forward", log)[1]
    assert "release 12.9" in run([nvcc, "--version"]).stdout
    assert cuda_targets(log, "twice.cu") == ["sm_86"]


def test_opencl_and_vulkan_through_their_loaders(env):
    apis = json.loads(run([HELPER, "devices", "--json"], env=env).stdout)["apis"]
    on_processor = {api["kind"]: api["name"] for api in apis if not api["gpu"]}
    assert on_processor["opencl"].startswith(("pthread", "cpu"))
    assert on_processor["vulkan"].startswith("llvmpipe")
    run([HELPER, "has", "opencl", "vulkan"], env=env)
    env["ACCEL_TEST_TARGETS"] = "opencl,vulkan"
    run([HELPER, "has", "gpu"], env=env, status=0 if any(api["gpu"] for api in apis) else 1)
