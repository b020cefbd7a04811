"""What a project says that it supports, and what exec does for one that says nothing."""

import signal
import subprocess

import pytest
from support.hardware import nvidia
from support.machine import HELPER
from support.toolkits import cuda, rocm


@pytest.fixture
def two(machine):
    cuda(machine, "usr/local/cuda-12.8", "12.8.93")
    cuda(machine, "usr/local/cuda-13.0", "13.0.88")
    return machine


@pytest.mark.parametrize(
    ("bounds", "variant"),
    [
        (">=12.1", "+cu130"),
        ("<13", "+cu128"),
        (" cuda >= 12.1, < 13 ", "+cu128"),
        ("'==12.*'", "+cu128"),
        ("!=13.0", "+cu128"),
        ("rocm<6;cuda<=13", "+cu130"),
    ],
)
def test_a_range_of_toolkits_steers_the_choice(two, bounds, variant):
    assert two.check(f"--supported-toolkits={bounds}")["variant"] == variant


def test_no_toolkit_in_the_range(two):
    assert two.check("--supported-toolkits=>=14").codes == ["toolkit-unsupported"]


@pytest.mark.parametrize("bounds", ["12.1", ">=twelve", "~=12.1", "metal>=1", ">=12.1x"])
def test_a_range_that_is_none(two, bounds):
    assert "takes bounds such as" in two.accel("check", f"--supported-toolkits={bounds}", status=2).stderr


def test_the_default_and_all_are_cut_to_the_list(two):
    supported = "--supported-arch=8.0;9.0a;gfx942"
    assert two.check(supported)["architectures"] == ["80-real", "90-real"]
    assert two.check(supported, "--arch=all")["architectures"] == ["80-real", "90-real"]
    assert two.check(supported, "--arch=9.0a")["architectures"] == ["90a-real"]
    assert "does not support 7.5" in two.check(supported, "--arch=7.5;8.0").finding("arch-unsupported")


def test_the_list_steers_the_choice(two):
    assert two.check("--supported-arch=6.0")["variant"] == "+cu128"


def test_a_device_gets_the_listed_code_that_it_runs(two):
    nvidia(two, ["8.6"])
    assert two.check("--supported-arch=7.5 8.0")["architectures"] == ["80-real"]
    assert "a visible device" in two.check("--supported-arch=9.0").finding("arch-unsupported")


def test_the_list_has_a_part_for_each_vendor(machine):
    rocm(machine, "opt/rocm", "6.2.41133", "6.2.0")
    assert machine.check("--supported-arch=8.0 gfx942")["architectures"] == ["gfx942"]


def test_force_cuda_is_the_users_if_they_set_it(two):
    assert two.json("env")["environment"]["FORCE_CUDA"] == "1"
    two.env["FORCE_CUDA"] = "0"
    assert "FORCE_CUDA" not in two.json("env")["environment"]


def test_pytorch_nvcc_keeps_its_launcher(two):
    two.env["PYTORCH_NVCC"] = "ccache /elsewhere/nvcc"
    assert two.json("env")["environment"]["PYTORCH_NVCC"] == f"ccache {two / 'usr/local/cuda-13.0/bin/nvcc'}"


def test_a_launcher_that_is_not_there(two):
    assert two.check("--launcher=sccache").codes == ["launcher-missing"]


def test_a_failed_command_keeps_its_status_and_gets_a_hint(two):
    assert "check --compile" in two.accel("exec", "--", "/bin/sh", "-c", "exit 7", status=7).stderr
    assert two.accel("exec", "--", "/bin/sh", "-c", "kill -INT $$", status=-signal.SIGINT).stderr == ""


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGUSR1])
def test_a_signal_reaches_the_command(two, number):
    script = f"trap 'exit 9' {number.value}; echo ready; while :; do /bin/sleep 0.05; done"
    with subprocess.Popen(
        [HELPER, "exec", "--", "/bin/sh", "-c", script], env=two.env, stdout=subprocess.PIPE
    ) as child:
        child.stdout.readline()
        child.send_signal(number)
        assert child.wait(timeout=30) == 9
