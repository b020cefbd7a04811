"""The torch extension, built for each real torch and loaded into it."""

import json

import pytest
from support.lab import cmake, installed
from support.machine import CHECKOUT, HELPER, run

LOAD = """import json, sys, torch
torch.ops.load_library(sys.argv[1])
runtimes = {line.split()[-1] for line in open("/proc/self/maps") if "libcudart" in line}
print(json.dumps([torch.ops.myops.twice(torch.ones(1)).item(), torch.ops.myops.version(), len(runtimes)]))"""


@pytest.mark.parametrize(
    ("torch", "which", "version", "runtimes"),
    [
        ("torch-cuda", "system", "1.0.0+cu129", 1),
        ("torch-pip", "newest", "1.0.0+cu130", 1),
        ("torch-cpu", "oldest", "1.0.0+cpu", 0),
    ],
)
def test_the_extension_loads_with_one_runtime(project, env, torch, which, version, runtimes):
    python = installed(torch, "bin/python")
    env.update(ACCEL_SEARCH_PATH=str(installed("cuda129")), ACCEL_PYTHON=str(python))
    if torch == "torch-pip":
        env.update(PATH="/usr/bin:/bin", CUDA_HOME="")
    project.source, project.cmake = CHECKOUT / "examples/torch-extension", cmake(which)
    text = project.configure("-DACCEL_ARCH=8.0", "-Wno-error=dev")
    assert torch != "torch-pip" or "found by pip wheels" in text
    project.build()
    library = project.build_dir / "libmyops.so"
    assert json.loads(run([python, "-c", LOAD, library], env=env).stdout) == [2.0, version, runtimes]
    run([HELPER, "verify", library], env=env)
    project.configure("-Wno-error=dev")
    assert "no work to do" in project.build()


@pytest.mark.parametrize("torch", ["torch-cuda", "torch-pip", "torch-cpu"])
def test_what_is_read_is_what_torch_says_when_imported(env, torch):
    python = installed(torch, "bin/python")
    code = "import json, torch\n"
    code += "print(json.dumps([torch.__version__, torch.version.cuda, torch.compiled_with_cxx11_abi()]))"
    read = json.loads(run([HELPER, "check", "--json", "--python", python], env=env, status=None).stdout)["torch"]
    assert [read["version"], read["cuda"], read["cxx11_abi"]] == json.loads(run([python, "-c", code], env=env).stdout)


def test_cxx20_reaches_nvcc_on_a_cmake_that_does_not_know_it(project, env):
    project.cmake = cmake("oldest")
    body = "find_package(AccelToolchain REQUIRED)\nenable_language(CUDA)\nset(CMAKE_CUDA_STANDARD 20)\n"
    project.write(body + "set(CMAKE_CUDA_STANDARD_REQUIRED ON)\nadd_library(k STATIC k.cu)", "CXX")
    (project.source / "k.cu").write_text("static_assert(__cplusplus >= 202002L);\n")
    project.configure("-DACCEL_BACKEND=cuda", "-DACCEL_TORCH=none", "-DACCEL_ARCH=8.0")
    assert "-std=c++20" in project.build()


def test_a_torch_in_another_folder_is_stale(project, env):
    project.write("find_package(AccelToolchain REQUIRED Torch)\nfind_package(Torch REQUIRED)", "CXX")
    project.configure(f"-DACCEL_PYTHON={installed('torch-cpu', 'bin/python')}", "-Wno-error=dev")
    assert "[build-dir-stale]" in project.configure(f"-DACCEL_PYTHON={installed('torch-pip', 'bin/python')}", status=1)
