"""What lets a maintainer delete their own detection."""

import shutil

import pytest
from support.lab import cmake, cuda_targets, installed, wheel_tree
from support.machine import CHECKOUT, run


def test_the_kernel_library(project, env):
    python = installed("torch-newest", "bin/python")
    env.update(ACCEL_PYTHON=str(python), ACCEL_SEARCH_PATH=str(wheel_tree("cuda132-pip")))
    project.source, project.cmake = CHECKOUT / "examples/kernel-library", cmake("newest")
    assert "does not support 11.0" in project.configure("-DACCEL_ARCH=11.0", status=1)
    project.configure("-DACCEL_ARCH=7.5;8.6;9.0", "-Wno-error=dev")
    log = project.build()
    assert cuda_targets(log, "fill.cu") == ["sm_75", "sm_86", "sm_90"]
    assert cuda_targets(log, "hopper.cu") == ["sm_90a"]
    assert cuda_targets(log, "tiled.cu") == ["compute_80", "sm_80"]
    assert "-D__CUDA_NO_HALF_OPERATORS__" in log
    code = "import sys, torch; torch.ops.load_library(sys.argv[1]); print(torch.ops.kernels.features())"
    loaded = run([python, "-c", code, project.build_dir / "libkernels.so"], env=env)
    assert loaded.stdout.split() == ["1.0.0+cu132", "hopper", "tiled", "nccl"]


@pytest.mark.parametrize("torch", ["torch-cuda12", "torch-newest"])
def test_one_source_serves_rocm_through_torchs_hipify(project, env, tmp_path, torch):
    """No torch for ROCm can be installed here, so the tool is a CUDA torch's, which is the same."""
    (tmp_path / "torch").mkdir()
    (tmp_path / "torch/utils").symlink_to(next(installed(torch).glob("lib/*/site-packages/torch/utils")))
    (tmp_path / "torch/version.py").write_text("__version__ = '2.5.1'\ncuda = None\nhip = '5.2.21153'\n")
    (tmp_path / "torch/__init__.py").touch()
    env["PYTHONPATH"] = str(tmp_path)
    body = "find_package(AccelToolchain REQUIRED)\naccel_enable_language()\nadd_library(k SHARED)\n"
    body += "target_include_directories(k PRIVATE include)\n"
    project.write(body + 'accel_kernel_sources(k SOURCES "my kernels/fill.cu" HIPIFY)', "CXX")
    kernels, headers = project.source / "my kernels", project.source / "include"
    kernels.mkdir()
    headers.mkdir()
    example = (CHECKOUT / "examples/kernel-library/fill.cu").read_text()
    (kernels / "fill.cu").write_text(f'{example}#include "beside.cuh"\n#include <apart.h>\n')
    (kernels / "beside.cuh").write_text("inline cudaError_t beside() { return cudaGetLastError(); }\n")
    (headers / "apart.h").write_text("inline cudaError_t apart() { return cudaSuccess; }\n")
    before = sorted(project.source.rglob("*"))
    project.configure("-DACCEL_ARCH=gfx90a")
    project.build()
    assert b"amdgcn-amd-amdhsa--gfx90a" in (project.build_dir / "libk.so").read_bytes()
    assert sorted(project.source.rglob("*")) == before
    assert "no work to do" in project.build()
    (headers / "apart.h").write_text("#error changed\n")
    assert "changed" in project.build(status=1)


def test_activate_after_torch_was_imported(env, tmp_path):
    """torch has then read CUDA_HOME, which is 13.0."""
    code = """import torch.utils.cpp_extension as extension, accel_toolchain
verdict = accel_toolchain.activate(arch="8.6")
flags = list(accel_toolchain.kernel_architectures("8.0", verdict=verdict).flags)
extension.load("k", ["k.cu"], extra_cuda_cflags=flags, is_python_module=False, verbose=True)
assert len({line.split()[-1] for line in open("/proc/self/maps") if "libcudart" in line}) == 1"""
    shutil.copy(CHECKOUT / "examples/kernel-library/fill.cu", tmp_path / "k.cu")
    env.update(PYTHONPATH=str(CHECKOUT / "tools/python"), ACCEL_SEARCH_PATH=str(installed("cuda129")))
    text = run([installed("torch-cuda", "bin/python"), "-B", "-c", code], cwd=tmp_path, env=env).text
    assert cuda_targets(text, "k.cu") == ["sm_80"]
