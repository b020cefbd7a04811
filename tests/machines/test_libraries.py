"""A toolkit or a library counts only if it is for the right major and the right processor."""

import struct

import pytest
from support.installing import simulated_conda
from support.machine import CPU
from support.toolkits import cuda

OTHER_CPU, OTHER_NUMBER, OWN_NUMBER = ("aarch64", 183, 62) if CPU == "x86_64" else ("x86_64", 62, 183)


def nccl(machine, prefix, content=""):
    machine.write(f"{prefix}/include/nccl.h")
    return machine.write(f"{prefix}/lib/libnccl.so.2", content)


def test_a_wheel_that_another_torch_left_behind_is_passed_over(machine):
    machine.torch("2.9.0", cuda="13.0")
    cuda(machine, "usr/local/cuda", "13.0.88")
    for folder, name in (("cublas", "libcublas.so.12"), ("cu13", "libcublas.so.13")):
        machine.write(machine.site / f"nvidia/{folder}/include/cublas_v2.h")
        machine.write(machine.site / f"nvidia/{folder}/lib/{name}")
    linked = machine.json("env", "--need=cublas")["environment"]["LIBRARY_PATH"]
    assert [file.resolve().name for file in (machine / linked).glob("libcublas.so")] == ["libcublas.so.13"]


@pytest.mark.parametrize(
    ("prefix", "record", "content"),
    [
        ("mine", None, "." * 65530 + "NCCL version 2.21.5+cuda{}.0"),
        ("mine", "mine/conda-meta/cuda-version-{}.0-0.json", ""),
        ("site-packages/nvidia/nccl", "site-packages/nvidia_nccl_cu{}-2.21.5.dist-info/METADATA", ""),
    ],
    ids=["bytes", "conda", "wheel"],
)
@pytest.mark.parametrize("major", [12, 13])
def test_a_library_shows_its_major(machine, prefix, record, content, major):
    cuda(machine, "usr/local/cuda", "13.0.88")
    file = nccl(machine, prefix, content.format(major))
    if record:
        machine.write(record.format(major))
    machine.env["NCCL_ROOT"] = str(machine / prefix)
    verdict = machine.check("--need=nccl")
    assert verdict.codes == ([] if major == 13 else ["hint-ignored", "library-missing"])
    assert (f"{file} is for CUDA 12" in verdict.finding("library-missing")) == (major == 12)


def test_the_build_is_led_away_from_a_root_of_another_major(machine):
    cuda(machine, "usr/local/cuda", "13.0.88")
    nccl(machine, "old", "+cuda12.4")
    fitting = nccl(machine, "new", "+cuda13.0")
    machine.env.update(NCCL_ROOT=str(machine / "old"), CMAKE_PREFIX_PATH=str(machine / "new"))
    answer = machine.json("env", "--need=nccl")
    assert (machine / answer["environment"]["NCCL_ROOT"] / "lib/libnccl.so").resolve() == fitting


def elf(number):
    return b"\x7fELF" + bytes(14) + struct.pack("<H", number)


@pytest.mark.parametrize("how", ["cmake", "compiler"])
def test_a_cross_build_takes_no_toolkit_for_this_processor_and_fetches_none(machine, how):
    simulated_conda(machine)
    root = cuda(machine, "wheels", "13.0.88", layout="pip")
    machine.env.update(ACCEL_SEARCH_PATH=str(root), ACCEL_BACKEND="cuda", ACCEL_INSTALL="1")
    options = [f"--cmake=CMAKE_SYSTEM_PROCESSOR={OTHER_CPU.encode().hex()}"] if how == "cmake" else []
    if how == "compiler":
        machine.env["CXX"] = str(machine.compiler(f"usr/bin/{OTHER_CPU}-linux-gnu-g++", gcc="12.2.0"))
    machine.write(root / "lib/libcudart.so.13", elf(OWN_NUMBER))
    finding = machine.check(*options).finding("no-toolkit")
    assert f"is for {CPU}, and the build is for {OTHER_CPU}" in finding
    assert ("store" in finding, machine.started("micromamba")) == (False, [])
    machine.write(root / "lib/libcudart.so.13", elf(OTHER_NUMBER))
    assert machine.check(*options).root == root
    machine.env["NCCL_ROOT"] = str(nccl(machine, "nccl", elf(OWN_NUMBER)).parents[1])
    assert f"is for {CPU}" in machine.check("--need=nccl", *options).finding("library-missing")


@pytest.mark.parametrize("typed", ["12.4", "cuda-12.4", "cu124"])
def test_a_toolkit_can_be_named_by_its_version(machine, typed):
    machine.env["CUDA_HOME"] = str(cuda(machine, "usr/local/cuda-13.0", "13.0.88"))
    assert "install cuda-12.4" in machine.check(f"--toolkit={typed}").finding("toolkit-version-mismatch")
    root = cuda(machine, "usr/local/cuda-12.4", "12.4.131")
    assert machine.check(f"--toolkit={typed}").root == root
