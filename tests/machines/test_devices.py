"""Devices, masks, drivers and the report."""

import json

import pytest
from support.hardware import amd, ascend, cuda_library, nodes, nvidia, uuid
from support.machine import prints
from support.toolkits import cuda


def test_the_drivers_library_is_asked_before_the_tool(machine):
    nvidia(machine, ["7.0"])
    cuda_library(machine)
    machine.env["CUDA_VISIBLE_DEVICES"] = f"2,{uuid(0)}"
    devices = machine.json("devices", "--kind", "cuda")["devices"]
    assert [(each["id"], each["architecture"], each["uuid"]) for each in devices] == [
        ("2", "8.0", uuid(2)),
        ("0", "9.0", uuid(0)),
    ]
    assert machine.started("nvidia-smi") == []


@pytest.mark.parametrize(
    ("behaviour", "count", "said"),
    [
        ("34", 0, "stubs folder"),
        ("100", 0, ""),
        ("802", 0, "fabric manager"),
        ("804", 0, "error 804"),
        ("hang", 0, "timed out"),
        ("crash", 0, "signal 6"),
    ],
)
def test_a_library_that_is_a_stub_refuses_hangs_or_crashes(machine, behaviour, count, said):
    nvidia(machine, ["7.0"])
    cuda_library(machine)
    machine.env["SIMULATED_CUINIT"] = behaviour
    answer = machine.json("devices", "--kind", "cuda", "--timeout", "2")
    assert len(answer["devices"]) == count
    assert said in answer.finding("probe-failed")
    assert bool(answer.codes) == bool(said)


def test_no_library_is_loaded_under_another_root(machine):
    cuda_library(machine)
    assert machine.json("devices", "--fs-root", machine.root)["devices"] == []


def test_an_old_tool_leaves_the_architecture_unknown(machine):
    nvidia(machine, ["7.0"], old=True)
    assert [each["architecture"] for each in machine.json("devices")["devices"]] == [None]
    assert not machine.has("compute:7.0+")


@pytest.mark.parametrize(
    ("driver", "mask", "ids"),
    [
        ("550.1", None, ["0:0"]),
        ("575.1", None, ["0:0", "0:1", "1"]),
        ("575.1", "MIG-111", ["0:1"]),
        ("575.1", "1", ["1"]),
        ("575.1", "2", []),
    ],
)
def test_mig(machine, driver, mask, ids):
    nvidia(machine, ["8.0", "8.0"], driver=driver, mig=2)
    machine.env.update({"CUDA_VISIBLE_DEVICES": mask} if mask else {})
    assert machine.devices() == [f"cuda:{id}" for id in ids]


def test_jetson_without_a_tool(machine):
    machine.write("etc/nv_tegra_release", "# R36\n")
    machine.write("proc/device-tree/model", "NVIDIA Jetson AGX Orin\0")
    machine.write("proc/device-tree/compatible", "nvidia,p3701\0nvidia,tegra234\0")
    [device] = machine.json("devices")["devices"]
    assert (device["name"], device["architecture"]) == ("NVIDIA Jetson AGX Orin", "8.7")


def test_mixed_gpus_get_a_note_on_their_order(machine):
    nvidia(machine, ["8.0", "9.0"])
    assert "PCI_BUS_ID" in machine.json("devices").finding("device-order-unknown")


def test_kunluns_look_alike_is_not_nvidia(machine):
    machine.program("usr/bin/nvidia-smi", "exit 1")
    nodes(machine, "xpuctrl", "xpu0")
    assert (machine.devices(), machine.started("nvidia-smi")) == (["kunlun:0"], [])


def test_an_amd_container_numbers_what_it_was_given(machine):
    amd(machine, [90010] * 11, given=[2, 10])
    assert machine.devices() == ["rocm:0", "rocm:1"]
    machine.env["CUDA_VISIBLE_DEVICES"] = "1"
    assert machine.devices() == ["rocm:1"]
    machine.env.update(ROCR_VISIBLE_DEVICES="GPU-000000000000abc2", HIP_VISIBLE_DEVICES="0,0")
    assert machine.devices() == ["rocm:0"]


def test_amd_without_a_topology_asks_a_tool(machine):
    nodes(machine, "kfd")
    agents = "\nAgent 1\n Name: Ryzen\n Device Type: CPU\nAgent 2\n Name: gfx1100\n Device Type: GPU\n"
    machine.program("opt/rocm/bin/rocminfo", prints(agents))
    assert [each["architecture"] for each in machine.json("devices")["devices"]] == ["gfx1100"]


def test_musa_and_graphcore(machine):
    machine.program("usr/bin/mthreads-gmi", prints("Driver Version:3.0.0\n0  MTT S4000  |0:1:0 |0% 1MiB(49152MiB)\n"))
    listing = "Graphcore device listing:\n-+- Id: [0], target: [Fabric]\n-+- Id: [1], target: [Multi IPU]\n"
    machine.program("usr/bin/gc-info", prints(listing))
    assert machine.devices() == ["musa:0", "ipu:0"]
    assert machine.json("devices")["devices"][0]["architecture"] == "mp_22"


@pytest.mark.parametrize("tool", ["nvidia-smi", "npu-smi", "mthreads-gmi", "xpu-smi", "cnmon", "gc-info"])
@pytest.mark.parametrize("script", ["echo 'lost, 0, 1'; exit 9", "echo 'never, seen'; echo '0, 1'", "/bin/sleep 30"])
def test_a_bad_tool_gives_a_finding_and_is_not_tried_again(machine, tool, script):
    nodes(machine, "xpuctrl", "nvidiactl")
    machine.program(f"usr/bin/{tool}", script)
    report = machine.json("report", "--timeout", "1")
    assert (report["devices"], len(machine.started(tool))) == ([], 1)
    assert tool in report.finding("probe-failed")


def test_worker_variables(machine):
    assert machine.value("devices", "--env") == "export FLAGS_selected_cpus=0"
    ascend(machine, [4, 5, 6])
    exports = machine.value("devices", "--env", "--select", "2,0")
    assert exports == "export ASCEND_RT_VISIBLE_DEVICES=0,2\nexport FLAGS_selected_npus=0,1"
    machine.env.update(PADDLE_XCCL_BACKEND="gcu", GCU_VISIBLE_DEVICES="4, 7")
    assert machine.value("devices", "--select", "all") == "0,1"
    assert machine.json("devices", "--select", "7")["environment"] == {
        "GCU_VISIBLE_DEVICES": "7",
        "FLAGS_selected_gcus": "0",
        "PADDLE_DISTRI_BACKEND": "xccl",
        "PADDLE_XCCL_BACKEND": "gcu",
    }


@pytest.mark.parametrize(
    ("device", "architectures", "api", "codes"),
    [
        ("8.6", "8.0", "12.2", []),
        ("9.0", "8.0", "12.9", ["no-code-for-device"]),
        ("9.0", "8.0+PTX", "12.9", []),
        ("9.0", "8.0+PTX", "12.2", ["ptx-newer-than-driver"]),
        ("12.0", "9.0a+PTX", "12.9", ["no-code-for-device"]),
    ],
)
def test_code_for_the_visible_device(machine, device, architectures, api, codes):
    cuda(machine, "usr/local/cuda", "12.9.86")
    nvidia(machine, [device], api=api)
    assert machine.check("--arch", architectures).codes == []
    assert machine.check("--arch", architectures, "--runtime").codes == codes


def test_torch_without_code_for_the_device(machine):
    machine.torch("2.6.0", cuda="12.9", architectures=["sm_80", "sm_90"])
    cuda(machine, "usr/local/cuda", "12.9.86")
    nvidia(machine, ["12.0"])
    assert "torch 2.6.0 has no code for device 0" in machine.check("--runtime").finding("no-code-for-device")


def test_running_needs_a_device(machine):
    cuda(machine, "usr/local/cuda", "12.9.86")
    nvidia(machine, ["8.0"])
    machine.env["CUDA_VISIBLE_DEVICES"] = ""
    assert "CUDA_VISIBLE_DEVICES=''" in machine.check("--runtime").finding("no-device")


def test_the_drivers_floor(machine):
    cuda(machine, "usr/local/cuda", "14.0.1")
    nvidia(machine, ["9.0"], driver="580.1", api="13.0")
    nodes(machine, "dxg")
    assert "in Windows" in machine.check().finding("driver-too-old")
    cuda(machine, "usr/local/cuda", "13.0.88")
    nvidia(machine, ["9.0"], driver="550.1", api="13.0")
    assert machine.check("--runtime").codes == []
    assert machine.check("--arch", "9.0").codes == ["driver-too-old"]
    machine.write("usr/local/cuda/compat/libcuda.so.1")
    assert machine.check("--arch", "9.0").codes == []


def leaves(value):
    if isinstance(value, dict | list):
        return [leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in leaves(item)]
    return [str(value)] if isinstance(value, str) else []


def test_the_report_has_the_same_facts_in_every_format(machine):
    machine.torch("2.6.0", cuda="12.9")
    machine.package("python_multipart", "0.0.9")
    cuda(machine, "usr/local/cuda", "12.9.86")
    nvidia(machine, ["8.0", "9.0", "8.0"])
    machine.env.update(NCCL_DEBUG="INFO", HF_TOKEN="secret", ACCEL_API_KEY="secret", EDITOR="secret")
    report = machine.json("report")
    assert report["packages"]["python-multipart"] == "0.0.9"
    assert [(group["ids"], group["architecture"]) for group in report["device_groups"]] == [
        (["0", "2"], "8.0"),
        (["1"], "9.0"),
    ]
    assert "\x1b" not in report["topology"]["cuda"]
    assert "secret" not in json.dumps(report)
    for text in (machine.value("report"), machine.value("report", "--markdown").replace("\\", "")):
        assert [line for leaf in leaves(report) for line in leaf.splitlines() if line.strip() not in text] == []


def test_the_report_takes_a_projects_packages(machine):
    machine.package("my_ops", "1.0")
    assert machine.json("report", "--packages", "My.Ops>=0.5,<2 absent")["packages"] == {
        "My.Ops": "1.0",
        "absent": None,
    }


def test_markdown_keeps_text_as_text(machine):
    machine.env["NCCL_NET"] = "a|b <i>\n```"
    assert "| NCCL_NET | a\\|b \\<i\\>\\\\n\\`\\`\\` |" in machine.value("report", "--markdown")
