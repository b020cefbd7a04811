"""Which torch runs on a machine. tests/real/test_picking.py gives the commands to real installers."""

import json

import pytest
from support.binaries import CHECK, extension, loadable_torch
from support.hardware import amd, nvidia
from support.installing import pasted_remedies
from support.machine import CPU
from support.toolkits import cuda

pytestmark = pytest.mark.skipif(CPU != "x86_64", reason="the builds that are named here are x86-64's")
INDEX = "--index-url https://download.pytorch.org/whl"


def pick(machine, *arguments, status=0):
    return json.loads(machine.accel("pick", "torch", "--json", *arguments, status=status).stdout)


def installs(machine, *arguments):
    """What follows `install` in the one command."""
    [command] = pick(machine, *arguments)["commands"]
    return command.partition(" install ")[2]


def saved_with(machine, change):
    machine.accel("report", "--save=saved.json")
    saved = json.loads((machine / "saved.json").read_text())
    change(saved["snapshot"])
    return "--replay", machine.write("saved.json", json.dumps(saved))


@pytest.mark.parametrize(
    ("devices", "driver", "api", "wanted", "reason"),
    [
        (["9.0"], "595.45.04", "13.2", "torch==2.16.0", ""),
        (["9.0"], "550.54.15", "12.4", f"{INDEX}/cu126 torch==2.14.1+cu126", "550.54.15"),
        (["7.0"], "580.65.06", "13.0", f"{INDEX}/cu126 torch==2.14.1+cu126", "no code for 7.0"),
        (["12.0"], "570.86.10", "12.8", f"{INDEX}/cu129 torch==2.13.0+cu129", "no code for 12.0"),
        (["7.0", "12.0"], "580.65.06", "13.0", "torch==2.10.0", "no code for 7.0"),
        (["8.0"], "470.256.02", "11.4", f"{INDEX}/cu118 torch==2.7.1+cu118", "470.256.02"),
    ],
)
def test_the_newest_that_runs_on_every_device_with_this_driver(machine, devices, driver, api, wanted, reason):
    nvidia(machine, devices, driver, api)
    assert installs(machine) == wanted
    assert reason in machine.accel("pick", "torch").stderr


def test_stdout_is_the_command_alone(machine):
    assert (
        machine.value("pick", "torch") == f"{machine / 'venv/bin/python'} -m pip install {INDEX}/cpu torch==2.16.0+cpu"
    )


def test_amd_and_intel(machine):
    assert installs(machine, "--arch=bmg") == f"{INDEX}/xpu torch==2.15.0+xpu"
    assert installs(machine, "--arch=gfx1031").endswith("/whl-next/ 'torch[device-gfx1031]==2.14.0+rocm10.2.0'")
    amd(machine, [90402])
    assert installs(machine) == f"{INDEX}/rocm10.0 torch==2.15.0+rocm10.0"


def test_a_machine_that_one_is_not_on_owes_nothing_to_the_driver_here(machine):
    nvidia(machine, ["8.0"], "470.256.02", "11.4")
    assert installs(machine, "--arch=sm_120") == "torch==2.16.0"
    assert installs(machine, *saved_with(machine, lambda snapshot: None)) == installs(machine)


def test_glibc_and_python_count(machine):
    def old_system(snapshot):
        snapshot["system"]["libc"] = "2.17"

    def old_python(snapshot):
        snapshot["python"]["known"]["version"] = "3.9.2"

    nvidia(machine, ["8.0"], "595.45.04", "13.2")
    assert installs(machine, *saved_with(machine, old_system)) == "torch==2.6.0"
    assert installs(machine, *saved_with(machine, old_python)) == "torch==2.8.0"


def test_a_jetson_gets_the_build_for_its_jetpack(machine):
    def orin(snapshot):
        snapshot["platform"]["processor"] = "aarch64"
        snapshot["python"]["known"]["version"] = "3.10.12"
        [inventory] = [each for each in snapshot["inventories"] if each["kind"] == "cuda"]
        inventory["devices"][0]["architecture"] = "8.7"

    nvidia(machine, ["8.6"], "540.4.0", "12.6")
    assert installs(machine, *saved_with(machine, orin)).endswith("jetson-ai-lab.io/jp6/cu126 torch==2.8.0")


def test_the_release_and_its_companions_stay_in_step(machine):
    nvidia(machine, ["9.0"], "550.54.15", "12.4")
    machine.torch("2.11.0", cuda="13.0")
    machine.package("torchvision", "0.26.0")
    machine.package("torchaudio", "2.11.0")
    assert installs(machine) == f"{INDEX}/cu126 torch==2.11.0+cu126 torchaudio==2.11.0+cu126 torchvision==0.26.0+cu126"


def test_a_torch_that_runs_is_kept(machine):
    nvidia(machine, ["9.0"], "595.45.04", "13.2")
    machine.torch("2.6.0+cu126", cuda="12.6")
    assert pick(machine)["keeps_installed"]
    assert installs(machine, "--torch=none").endswith(" torch==2.16.0+cu132")


def test_extensions_that_the_change_breaks_are_named(machine):
    nvidia(machine, ["12.0"], "595.45.04", "13.2")
    c10 = loadable_torch(machine)
    extension(machine.site, c10, name="uses_torch", source=CHECK, body='c10::check("");')
    extension(machine.site, name="plain")
    assert pick(machine)["rebuild"] == ["uses_torch"]


def test_if_none_fits_it_says_which_driver_would(machine):
    nvidia(machine, ["12.0"], "470.256.02", "11.4")
    answer = pick(machine, status=1)
    [finding] = [finding for finding in answer["findings"] if finding["severity"] == "error"]
    assert (finding["code"], answer["commands"]) == ("no-torch-fits", [])
    assert "580" in finding["fix"]


def test_devices_that_cannot_be_listed_do_not_pass_for_none(machine):
    nvidia(machine, ["9.0"])
    machine.program("usr/bin/nvidia-smi", "echo 'Failed to initialize NVML: Driver/library version mismatch'; exit 18")
    done = machine.accel("pick", "torch", status=1)
    assert (done.stdout, "Reboot" in done.stderr) == ("", True)


def test_a_card_without_its_driver_gets_no_torch_for_the_processor(machine):
    for name, value in {"vendor": "0x10de", "class": "0x030200", "device": "0x2330"}.items():
        machine.write(f"sys/bus/pci/devices/0000:01:00.0/{name}", value + "\n")
    assert "Install NVIDIA's driver" in machine.accel("pick", "torch", status=1).stderr


def test_a_later_torch_shows_that_the_table_is_old(machine):
    machine.torch("2.30.0+cpu")
    assert "table-outdated" in [finding["code"] for finding in pick(machine)["findings"]]


def test_conda_is_told_of_a_driver_that_it_cannot_see(machine):
    machine.write("venv/conda-meta/history")
    machine.program("usr/bin/micromamba", "exit 1")
    [command] = pick(machine, "--arch=7.0")["commands"]
    assert command.startswith("CONDA_OVERRIDE_CUDA=")
    assert command.endswith("-c conda-forge 'pytorch * cuda129*'")


def test_a_fix_is_the_same_choice_and_a_data_centre_gpu_may_keep_its_driver(machine):
    nvidia(machine, ["9.0"], "550.54.15", "12.4")
    machine.torch("2.12.0", cuda="13.0")
    cuda(machine, "usr/local/cuda", "13.0.88")
    replacing, standing_in, *_ = pasted_remedies(machine.check("--runtime"), "driver-too-old")
    assert replacing == pick(machine)["commands"]
    assert standing_in[-1].endswith(" install cuda-13.0-compat")

    nvidia(machine, ["12.0"], "570.86.10", "12.8")
    assert "compat" not in machine.check("--runtime").finding("driver-too-old")


def test_install_says_first_that_this_torch_cannot_run(machine):
    nvidia(machine, ["7.0"], "550.54.15", "12.4")
    machine.torch("2.12.0", cuda="13.0")
    machine.program("usr/bin/micromamba", "exit 1")
    said = machine.accel("install", "--dry-run").stderr
    assert said.startswith("torch 2.12.0 cannot run here")
    assert "torch==2.12.0+cu126" in said
