"""has."""

import pytest
from support.hardware import amd, nvidia
from support.toolkits import cuda, rocm


def holding(machine, capabilities):
    return " ".join(capability for capability in capabilities.split() if machine.has(capability))


def test_compute_is_about_every_visible_device(machine):
    nvidia(machine, ["9.0", "8.6"])
    assert (
        holding(machine, "compute:8.0+ compute:9.0+ compute:8.6 gpus:2 gpus:1 gpus:1+") == "compute:8.0+ gpus:2 gpus:1+"
    )
    assert "device 1 is 8.6" in machine.accel("has", "compute:9.0+", status=1).stdout
    machine.env["CUDA_VISIBLE_DEVICES"] = "0"
    assert holding(machine, "compute:9.0a compute:9 compute:9.0f compute:8.0f") == "compute:9.0a compute:9 compute:9.0f"


@pytest.mark.parametrize(("target", "cores"), [(90006, False), (90010, True), (100300, False), (110000, True)])
def test_matrix_cores(machine, target, cores):
    amd(machine, [target])
    assert machine.has("matrixcore") is cores


def test_gpus_counts_one_kind(machine):
    nvidia(machine, ["8.0"])
    amd(machine, [90010])
    assert holding(machine, "gpu gpus:2+") == "gpu"


def test_toolkits_need_no_device_and_probe_none(machine):
    cuda(machine, "usr/local/cuda", "12.4.131", libraries=["cublas"])
    rocm(machine, "opt/rocm", "6.2.1")
    machine.program("usr/bin/nvidia-smi", "exit 1")
    asked = "nvcc nvcc:12 nvcc:12.4.132+ hipcc:6+ hipcc:7+ cublas nccl hipblas mcc"
    assert holding(machine, asked) == "nvcc nvcc:12 hipcc:6+ cublas"
    assert machine.started("nvidia-smi") == []


def test_a_device_question_probes_nothing_else(machine):
    cuda(machine, "usr/local/cuda", "12.4.131")
    machine.program("usr/bin/npu-smi", "exit 1")
    assert not machine.has("cuda")
    assert machine.started("nvcc") + machine.started("npu-smi") == []


def test_llvm_and_nvptx(machine):
    nvidia(machine, ["8.0"])
    assert holding(machine, "llvm nvptx") == ""
    machine.program("usr/bin/llvm-config-17", "echo 17.0.6")
    assert holding(machine, "llvm llvm:15+ llvm:18+ nvptx") == "llvm llvm:15+ nvptx"
    machine.env["ACCEL_TEST_TARGETS"] = "llvm -mcpu=skylake; nvptx"
    assert holding(machine, "llvm nvptx cuda gpu") == "llvm nvptx"


def test_processor_features(machine):
    machine.write("proc/cpuinfo", "flags\t: sse4_2 avx2 avx512f avx_vnni\n")
    assert holding(machine, "cpu:avx2 cpu:sse4.2 cpu:avx512 cpu:vnni cpu:neon") == "cpu:avx2 cpu:sse4.2 cpu:vnni"


def test_remote_targets(machine):
    machine.env.update(HEXAGON_TOOLCHAIN="/tools", RPC_TARGET="")
    assert holding(machine, "hexagon-toolchain hexagon adreno-opencl") == "hexagon-toolchain"
    machine.env.update(ANDROID_SERIAL_NUMBER="simulator", RPC_TARGET="adreno")
    assert machine.has("hexagon", "adreno-opencl")


@pytest.mark.parametrize("value", ["", "off", "NO", "N", "0", "Ignore", "cudnn-NOTFOUND"])
def test_flags_are_false_as_in_cmake(machine, value):
    assert not machine.has("flag:USE_X", "--flag", f"USE_X={value}")
    assert machine.has("flag:USE_X", "--flag", "USE_X=/a/path")


@pytest.mark.parametrize(
    "word", ["gpus:0+", "gpus", "compute:80", "compute:9.0a+", "cuda:1", "cpu:avx9", "nvcc:new", ","]
)
def test_a_malformed_capability_is_bad_usage(machine, word):
    assert "capability" in machine.accel("has", word, status=2).stderr


@pytest.mark.parametrize("variable", ["ACCEL_TEST_TARGETS", "ACCEL_REQUIRE"])
def test_a_mistyped_variable_is_bad_usage(machine, variable):
    machine.env[variable] = "cdua"
    assert "did you mean cuda" in machine.accel("has", "gpu", status=2).stderr


def test_require_concerns_the_tests_that_the_missing_thing_would_have_run(machine):
    def required():
        answers = machine.json("has", "compute:9.0+", "gpus:2+", "rocm", "llvm", status=1)["capabilities"]
        return [answer["name"] for answer in answers if answer["required"]]

    machine.env["ACCEL_REQUIRE"] = "cuda"
    assert required() == ["compute:9.0+", "gpus:2+"]
    nvidia(machine, ["8.0"])
    assert required() == []
