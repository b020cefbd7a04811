"""Each call to the system fails in turn. The answer is unchanged or says what is unknown, and nothing is deleted."""

import json

import pytest
from support.hardware import amd, nvidia
from support.installing import simulated_conda
from support.machine import HELPER
from support.toolkits import TORCH_LIBRARIES, cuda, rocm


def with_torch(machine):
    """The toolkit that fits needs another g++ than the usual one, and a library from a wheel."""
    machine.torch("2.6.0+cu124", cuda="12.4", abi=True)
    cuda(machine, "usr/local/cuda-12.4", "12.4.131", gcc=11, libraries=TORCH_LIBRARIES)
    machine.env["CUDA_HOME"] = str(cuda(machine, "usr/local/cuda-12.8", "12.8.93"))
    machine.env["ACCEL_NEED"] = "torch,nccl"
    machine.compiler("usr/bin/g++-11", gcc="11.4.0")
    machine.write(machine.site / "nvidia/nccl/include/nccl.h")
    machine.write(machine.site / "nvidia/nccl/lib/libnccl.so.2", "NCCL version 2.21.5+cuda12.4")
    nvidia(machine, ["8.0"])
    return "+cu124"


def without_torch(machine):
    """Only the order of the search decides."""
    cuda(machine, machine.site / "nvidia/cu13", "13.0.88", layout="pip")
    cuda(machine, "opt/mine", "12.6.85")
    machine.add_path("opt/mine/bin")
    return "+cu130"


def on_path_alone(machine):
    cuda(machine, "opt/mine", "12.6.85")
    machine.add_path("opt/mine/bin")
    return "+cu126"


def with_rocm(machine):
    rocm(machine, "opt/rocm", "6.2.41133", "6.2.0")
    amd(machine, [90010, 90402])
    return "+rocm6.2"


def with_the_store(machine):
    simulated_conda(machine)
    machine.accel("install", "12.4")
    return "+cu124"


def outcomes(machine, *arguments):
    store = machine / "home/.local/share/accel-toolchain"
    store.mkdir(parents=True, exist_ok=True)
    sound, *failing = json.loads(machine.run(HELPER.with_name("failing_system"), store, *arguments).stdout)
    assert len(failing) > 30
    return sound, failing


def assert_unchanged_or_said(sound, failing):
    changed = [each for each in failing if (each["status"], each["out"]) != (sound["status"], sound["out"])]
    assert changed
    silent = [each for each in changed if each["error"] not in each["out"] + each["err"]]
    assert [(each["call"], each["error"], each["out"], each["err"]) for each in silent] == []


@pytest.mark.parametrize("command", ["check", "variant", "env"])
@pytest.mark.parametrize("build", [with_torch, without_torch, on_path_alone, with_rocm, with_the_store])
def test_a_verdict(machine, build, command):
    variant = build(machine)
    sound, failing = outcomes(machine, command)
    assert sound["status"] == 0
    assert_unchanged_or_said(sound, failing)
    assert all(sorted(each["files"]) == sorted(sound["files"]) for each in failing)
    if command == "variant":
        # What is closed to this user cannot be built with either. Nothing else may change the label.
        labels = {each["out"] for each in failing if each["error"] != "Permission denied"}
        assert labels == {f"{variant}\n", ""}


@pytest.mark.parametrize("build", [with_torch, with_rocm])
def test_devices(machine, build):
    build(machine)
    sound, failing = outcomes(machine, "devices")
    assert ":0 " in sound["out"]
    assert_unchanged_or_said(sound, failing)


@pytest.mark.parametrize("targets", [[], ["ops"]])
def test_verify_never_passes_what_it_could_not_read(machine, targets):
    machine.torch("2.6.0+cu124", cuda="12.4")
    library = machine.package("ops", "1.0") / "_C.so"
    machine.use_real("gcc", "as", "ld")
    source = machine.write("ops.c", "void aoti_torch_absent(void); void f(void) { aoti_torch_absent(); }")
    machine.run("gcc", "-shared", "-fPIC", source, "-o", library)
    record = "ACCEL_BUILD_RECORD:1;backend=cuda;toolkit=12.4;torch=2.6.0;variant=+cu124;end"
    machine.write(machine.site / "ops/_version.py", f"build_record = {record!r}")
    machine.write(machine.site / "ops-1.0.dist-info/RECORD", "ops/_C.so,,\nops/_version.py,,\n")
    sound, failing = outcomes(machine, "verify", *targets)
    assert "aoti_torch_absent" in sound["out"]
    assert_unchanged_or_said(sound, failing)
    assert {each["status"] for each in failing} == {1}


@pytest.mark.parametrize("is_damaged", [False, True])
def test_install_deletes_nothing_but_what_it_has_replaced(machine, is_damaged):
    store = machine / "home/.local/share/accel-toolchain"
    simulated_conda(machine)
    machine.accel("install", "12.4", "gcc-13")
    machine.write(store / "cuda-11.8/mine")
    machine.write(store / "cuda-12.4/old")
    if is_damaged:
        (store / "cuda-12.4/bin/nvcc.profile").unlink()
    before = {str(file.relative_to(store)) for file in store.rglob("*") if file.is_file()}
    sound, failing = outcomes(machine, "install", "12.4", "--backend=cpu", "--torch=none")
    assert (sound["status"], "cuda-12.4/old" in sound["files"]) == (0, not is_damaged)
    assert_unchanged_or_said(sound, failing)
    for each in failing:
        # The old entry may wait in the scratch folder, from which the next install brings it back.
        files = {name.removeprefix(".scratch/replaced/") for name in each["files"]}
        is_replaced = is_damaged and {"cuda-12.4/bin/nvcc.profile", "cuda-12.4/accel-entry.json"} <= files
        assert before - files <= ({"cuda-12.4/old"} if is_replaced else set()), (each["call"], each["error"])
