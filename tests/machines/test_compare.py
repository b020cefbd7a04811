"""Comparing the nodes of a cluster."""

import shutil

import pytest
from support.hardware import amd, nvidia
from support.toolkits import cuda


@pytest.fixture
def save(machine):
    """Saves the machine as it is now, after three like nodes."""

    def save(name, command="report"):
        machine.accel(command, "--save", f"nodes/{name}.json", status=None)

    machine.torch("2.6.0+cu124", cuda="12.4")
    cuda(machine, "usr/local/cuda-12.4", "12.4.131")
    nvidia(machine, ["8.0", "8.0"])
    for name in ("node1", "node2", "node10"):
        save(name)
    return save


def differences(machine, status):
    """Of the one odd node."""
    usual, odd = machine.json("compare", "nodes", status=status)["groups"]
    assert (usual["machines"], usual["differences"], odd["machines"]) == (["node1", "node2", "node10"], [], ["odd"])
    return {each["trait"]: (each["value"], each["usual"], each["affects_running"]) for each in odd["differences"]}


def test_like_nodes_are_one_group(machine, save):
    machine.write("nodes/notes.txt", "not a machine")
    answer = machine.json("compare", "nodes/", "nodes/node1.json")
    assert (answer["schema"], answer["status"], answer["unknown"]) == (1, "ok", [])
    assert (len(answer["groups"][0]["machines"]), answer["accel_arch"]) == (3, {"cuda": "8.0"})
    assert answer["groups"][0]["traits"]["cuda devices"] == "2 x NVIDIA A100"


def test_another_gpu_and_driver_are_named_and_one_list_builds_for_all(machine, save):
    nvidia(machine, ["9.0", "9.0"], driver="535.104.05")
    save("odd")
    assert differences(machine, 1) == {
        "cuda driver": ("535.104.05", "575.57.08", True),
        "cuda architectures": ("9.0", "8.0", True),
        "cuda devices": ("2 x NVIDIA H100", "2 x NVIDIA A100", False),
    }
    assert "  export ACCEL_ARCH='8.0;9.0'\n" in machine.accel("compare", "nodes", status=1).stdout
    for node in ("node1", "odd"):
        machine.accel("check", "--replay", f"nodes/{node}.json", "--runtime", "--arch=8.0;9.0")


def test_another_torch_is_a_difference(machine, save):
    machine.torch("2.6.0+cu126", cuda="12.6")
    save("odd")
    assert differences(machine, 1) == {"torch": ("2.6.0+cu126, cuda 12.6", "2.6.0+cu124, cuda 12.4", True)}


def test_a_toolkit_or_a_count_does_not_bear_on_running(machine, save):
    shutil.rmtree(machine / "usr/local/cuda-12.4")
    machine.env["CUDA_VISIBLE_DEVICES"] = "1"
    save("odd")
    assert sorted(differences(machine, 0)) == ["cuda devices", "cuda toolkits"]


def test_a_node_of_another_vendor(machine, save):
    for path in ("sys", "dev"):
        shutil.rmtree(machine / path)
    (machine / "usr/bin/nvidia-smi").unlink()
    amd(machine, [90402, 90010])
    save("odd")
    assert differences(machine, 1)["cuda architectures"] == ("none", "8.0", True)
    assert machine.json("compare", "nodes", status=1)["accel_arch"] == {"cuda": "8.0", "rocm": "gfx90a;gfx942"}


def test_nodes_whose_devices_are_unknown_are_not_called_alike(machine, save):
    machine.program("usr/bin/nvidia-smi", "echo 'Failed to initialize NVML: Driver/library version mismatch'; exit 18")
    save("broken1")
    save("broken2")
    answer = machine.json("compare", "nodes/broken1.json", "nodes/broken2.json", status=1)
    assert answer["unknown"] == ["broken1", "broken2"]
    machine.env["ACCEL_ARCH"] = "8.0"
    save("checked", "check")
    assert "Save each with report" in machine.accel("compare", "nodes/checked.json", status=1).stdout


def test_files_of_one_name_keep_their_folders(machine, save):
    machine.write("old/node1.json", (machine / "nodes/node1.json").read_text())
    names = machine.json("compare", "nodes", "old")["groups"][0]["machines"]
    assert sorted(names) == ["node10", "node2", "nodes/node1.json", "old/node1.json"]
    assert "home has no .json file" in machine.accel("compare", "home", status=1).stderr
