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


@pytest.mark.parametrize("torch", ["torch-cuda", "torch-pip", "torch-cpu", "torch-cuda12", "torch-newest"])
def test_what_is_read_is_what_torch_says_when_imported(env, torch):
    python = installed(torch, "bin/python")
    code = "import json, torch\n"
    code += "print(json.dumps([torch.__version__, torch.version.cuda, torch.compiled_with_cxx11_abi()]))"
    read = json.loads(run([HELPER, "check", "--json", "--python", python], env=env, status=None).stdout)["torch"]
    assert [read["version"], read["cuda"], read["cxx11_abi"]] == json.loads(run([python, "-c", code], env=env).stdout)


def test_the_newest_torch_with_a_toolkit_that_has_no_math_libraries(project, env):
    """They come from its wheels, and its C++ standard replaces the project's older one."""
    python = installed("torch-newest", "bin/python")
    env.update(ACCEL_PYTHON=str(python), ACCEL_TOOLKIT=str(installed("cuda132")))
    body = "set(CMAKE_CXX_STANDARD 17)\nfind_package(AccelToolchain REQUIRED Torch)\nenable_language(CUDA)\n"
    body += "find_package(Torch REQUIRED)\nadd_library(k MODULE k.cu)\ntarget_link_libraries(k PRIVATE torch)"
    project.cmake = cmake("newest")
    project.write(body, "CXX")
    (project.source / "k.cu").write_text("#include <cusparse.h>\nstatic_assert(__cplusplus >= 202002L);\n")
    project.configure("-DACCEL_ARCH=8.0", "-Wno-error=dev")
    project.build()
    run([python, "-c", "import ctypes, sys, torch; ctypes.CDLL(sys.argv[1])", project.build_dir / "libk.so"], env=env)


def test_a_sysroot_older_than_torchs_glibc(tmp_path, env):
    compiler = installed("gcc-old-sysroot", "bin/x86_64-conda-linux-gnu-g++")
    env.update(ACCEL_PYTHON=str(installed("torch-pip", "bin/python")), CXX=str(compiler))
    verdict = json.loads(run([HELPER, "check", "--json"], env=env).stdout)
    assert "sysroot-mismatch" in [finding["code"] for finding in verdict["findings"]]
    (tmp_path / "main.cpp").write_text("int main() {}\n")
    link = [tmp_path / "main.cpp", "-Wl,--no-as-needed", f"{verdict['torch']['path']}/lib/libtorch_cpu.so"]
    assert "@GLIBC_2.2" in run([compiler, *link], cwd=tmp_path, env=env, status=1).stderr


def test_a_compiler_that_nvcc_takes_and_torchs_table_does_not(tmp_path, env):
    """torch 2.11 stops at gcc 14 for CUDA 12.9. Its check runs here with the version of a torch for that CUDA."""
    site = next(installed("torch-pip").glob("lib/*/site-packages"))
    (tmp_path / "torch").mkdir()
    (tmp_path / "torch/utils").symlink_to(site / "torch/utils")
    (tmp_path / "torch/version.py").write_text("__version__ = '2.11.0'\ncuda = '12.9'\nhip = None\n")
    env.update(CUDA_HOME=str(installed("cuda129")), CXX=str(installed("cuda129", "bin/x86_64-conda-linux-gnu-g++")))
    code = (
        "import torch, torch.utils.cpp_extension as ext\ntorch.version.cuda, torch.version.__version__ = '12.9', '2'\n"
    )
    code += "ext.CUDA_HOME = ext.os.environ['CUDA_HOME']\next._check_cuda_version('g++', ext.TorchVersion('14.3'))"
    command = [installed("torch-pip", "bin/python"), "-c", code]
    assert "greater than the maximum" in run(command, env=env, status=1).stderr
    run([HELPER, "exec", f"--torch={tmp_path / 'torch'}", "--", *command], env=env)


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


def test_the_real_torch_npu_names_its_cann(env, tmp_path):
    """Huawei's wheel, beside a real CPU torch's files."""
    for entry in installed("torch-npu==2.14.0", "packages").iterdir():
        (tmp_path / entry.name).symlink_to(entry)
    env.update(ACCEL_PYTHON=str(installed("torch-cpu", "bin/python")), PYTHONPATH=str(tmp_path))
    verdict = json.loads(run([HELPER, "check", "--json"], env=env, status=1).stdout)
    findings = {finding["code"]: finding for finding in verdict["findings"]}
    assert verdict["backend"] == "ascend"
    assert "CANN 9.1.0" in findings["no-toolkit"]["fix"]
    assert "torch_npu 2.14.0 is made for torch 2.14.0" in findings["torch-plugin-mismatch"]["message"]
