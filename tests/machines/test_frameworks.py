"""The frameworks besides torch. tests/real/test_other_frameworks.py has their real wheels."""

import pytest
from support.hardware import nvidia
from support.installing import pasted_remedies
from support.machine import HELPER
from support.toolkits import cuda, rocm


def distribution(machine, name, version, summary=""):
    machine.write(machine.site / f"{name}-{version}.dist-info/METADATA", f"Name: {name}\nVersion: {version}\n{summary}")


def jax(machine, major=12):
    distribution(machine, f"jax_cuda{major}_plugin", "0.9.1")


def paddle(machine):
    distribution(machine, "paddlepaddle_gpu", "3.1.0")
    fields = "cuda_version = '12.6'\nhip_version = None\ncompiled_cuda_archs = [80, 90]\n"
    machine.write(machine.site / "paddle/version/__init__.py", fields)


def cupy(machine):
    distribution(machine, "cupy_cuda12x", "13.6.0")


def onnxruntime(machine):
    distribution(machine, "onnxruntime_gpu", "1.22.0")
    fields = "package_name = 'onnxruntime-gpu'\ncuda_version = '12.6'\n"
    machine.write(machine.site / "onnxruntime/capi/build_and_package_info.py", fields)


@pytest.fixture(autouse=True)
def _newer_toolkit_on_path(machine):
    machine.add_path(cuda(machine, "usr/local/cuda-13.0", "13.0.88") / "bin")


@pytest.mark.parametrize("install", [jax, paddle, cupy, onnxruntime])
def test_the_toolkit_the_variant_and_the_fix_follow_it(machine, install):
    install(machine)
    [[command], *_] = pasted_remedies(machine.check(), "toolkit-major-mismatch")
    assert command.startswith(f"{HELPER} install cuda-12.")
    root = cuda(machine, "usr/local/cuda-12.6", "12.6.85")
    verdict = machine.check()
    assert (verdict.root, verdict["variant"], verdict["framework"]["name"]) == (root, "+cu126", install.__name__)
    machine.accel("generate", "--out=out")
    assert '#define ACCEL_VARIANT "+cu126"' in (machine / "out/accel/version.h").read_text()
    assert machine.check("--framework=none")["variant"] == "+cu130"


def test_torch_comes_first_unless_another_is_named(machine):
    jax(machine)
    machine.torch("2.9.0+cu130", cuda="13.0")
    cuda(machine, "usr/local/cuda-12.6", "12.6.85")
    assert machine.check()["variant"] == "+cu130"
    assert machine.check("--framework=jax")["variant"] == "+cu126"


def test_two_that_disagree_are_both_named(machine):
    jax(machine, 13)
    cupy(machine)
    said = machine.check().finding("framework-conflict")
    assert "jax 0.9.1 is for CUDA 13" in said
    assert "cupy 13.6.0 is for CUDA 12" in said
    assert "framework-conflict" not in machine.check("--framework=jax").codes


def test_one_for_the_processor_binds_only_where_it_is_named(machine):
    distribution(machine, "jaxlib", "0.9.1")
    assert machine.check()["variant"] == "+cu130"
    assert machine.check("--framework=jax")["variant"] == "+cpu"


def test_one_that_is_named_must_be_there(machine):
    assert machine.check("--framework=paddle").codes == ["framework-missing"]
    assert "onnxruntime" in machine.accel("check", "--framework=onxruntime", status=2).stderr


def test_jax_for_rocm(machine):
    distribution(machine, "jax_rocm7_plugin", "0.9.1", "Summary: JAX Plugin for AMD GPUs (ROCm:7.2.0)\n")
    rocm(machine, "opt/rocm", "7.2.1", "7.2.0")
    assert machine.check()["variant"] == "+rocm7.2"


def test_a_driver_that_is_too_old_gets_the_other_jax(machine):
    jax(machine, 13)
    nvidia(machine, ["8.6"], "550.54.15", "12.4")
    [removing, installing] = pasted_remedies(machine.check("--runtime"), "driver-too-old")[0]
    assert removing.endswith("uninstall -y jax-cuda13-plugin jax-cuda13-pjrt")
    assert installing.endswith("install 'jax[cuda12]==0.9.1'")


def test_the_architectures_are_exported_as_each_reads_them(machine):
    exported = machine.json("env", "--arch=8.0;9.0a")["environment"]
    lists = [exported[f"{name}_CUDA_ARCH_LIST"] for name in ("PADDLE", "TVM_FFI", "FLASHINFER")]
    assert lists == ["8.0;9.0a", "8.0 9.0a", "8.0 9.0a"]
