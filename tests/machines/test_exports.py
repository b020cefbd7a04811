"""Our exports are marked, and never read back as the user's wishes."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time

import pytest
from support.installing import pasted_remedies
from support.machine import HELPER
from support.toolkits import TORCH_LIBRARIES, cuda

A = shlex.quote(str(HELPER))
SHOW = f"{sys.executable} -c 'import json, os; print(json.dumps(dict(os.environ)))'"


@pytest.fixture
def two(machine):
    """The active environment's torch is for CUDA 12, and that of `other` for CUDA 13. Each has its own NCCL."""
    other = machine.python("other")
    for site, version, release, architecture in ((machine.site, "2.6.0", "12.4", 70), (other, "2.9.0", "13.0", 90)):
        machine.torch(version, site, architectures=[f"sm_{architecture}"], cuda=release)
        machine.write(site / "nvidia/nccl/include/nccl.h")
        machine.write(site / "nvidia/nccl/lib/libnccl.so.2")
        cuda(machine, f"usr/local/cuda-{release}", f"{release}.1", libraries=TORCH_LIBRARIES)
    machine.env.update(
        CPATH="/mine::/too", NVCC_PREPEND_FLAGS="-O3  -g", CUDA_PATH=str(machine / "usr/local/cuda-12.4")
    )
    return machine


def after(machine, script):
    return json.loads(machine.run("/bin/sh", "-ec", f"{script}\n{SHOW}").stdout)


def test_a_second_env_replaces_the_first(two):
    move = f'export VIRTUAL_ENV={two / "other"}; eval "$({A} env)"'
    moved = after(two, f'eval "$({A} env --arch=8.0 --toolkit=12.4)"; {move}')
    assert moved == after(two, move)
    assert (moved["CUDA_HOME"], moved["TORCH_CUDA_ARCH_LIST"]) == (str(two / "usr/local/cuda-13.0"), "9.0")
    assert str(two / "other") in os.path.realpath(moved["NCCL_ROOT"] + "/include")


def test_a_nested_exec_replaces_the_outer(two):
    inner = [HELPER, "exec", f"--python={two / 'other'}", "--", *shlex.split(SHOW)]
    nested, alone = json.loads(two.accel("exec", "--arch=8.0", "--", *inner).stdout), json.loads(two.run(*inner).stdout)
    # Each run has a scratch folder of its own.
    assert {
        name: value.replace(nested["_ACCEL_SESSION"], alone["_ACCEL_SESSION"]) for name, value in nested.items()
    } == alone


def test_undo_gives_back_the_users_own(two):
    assert after(two, f'eval "$({A} env)"; eval "$({A} env)"; eval "$({A} env --undo)"') == after(two, "")
    assert two.value("env", "--undo") == ""


def test_what_the_user_changes_afterwards_is_theirs(two):
    changes = 'export PATH=/new:$PATH TORCH_CUDA_ARCH_LIST="7.0;8.6" NVCC_PREPEND_FLAGS="$NVCC_PREPEND_FLAGS -G"'
    undone = after(two, f'eval "$({A} env)"; {changes}; unset CUDA_PATH; eval "$({A} env --undo)"')
    assert (undone["PATH"], undone["TORCH_CUDA_ARCH_LIST"]) == (f"/new:{two.env['PATH']}", "7.0;8.6")
    assert (undone["NVCC_PREPEND_FLAGS"], "CUDA_PATH" in undone) == ("-O3 -g -G", False)


def test_exports_for_another_torch_are_named_and_the_fix_cures(two):
    del two.env["CUDA_PATH"]
    two.env = after(two, f'eval "$({A} env)"')
    assert two.check().codes == []
    two.env["VIRTUAL_ENV"] = str(two / "other")
    verdict = two.check()
    assert (verdict["variant"], verdict["architectures"], verdict.codes) == ("+cu130", ["90-real"], ["exports-stale"])
    configuring = [f"--cmake=CMAKE_GENERATOR={b'Ninja'.hex()}"]
    assert two.check(*configuring)["status"] == "error"
    two.env = after(two, "\n".join(pasted_remedies(verdict, "exports-stale")[0]))
    assert two.check(*configuring).codes == []


def test_a_build_under_exec_gets_what_exec_named(two):
    cuda(two, "mine", "12.6.85")
    inner = json.loads(
        two.value("exec", "--toolkit=mine", "--arch=8.6", "--", "/bin/sh", "-c", f"cd /; {A} check --json")
    )
    assert (inner["toolkit"]["version"], inner["architectures"]) == ("12.6", ["86-real"])
    del two.env["CUDA_PATH"]
    assert two.value("variant", "--torch=none") == "+cu130"
    assert two.value("exec", "--", HELPER, "variant", "--torch=none") == "+cu124"


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_a_signal_reaches_the_command_once(two, send):
    # The wakeup file gets a byte for each signal, where a handler may run once for two.
    counting = """
import os, signal, time
counted = os.open("counted", os.O_WRONLY | os.O_CREAT | os.O_NONBLOCK)
signal.signal(signal.SIGUSR1, lambda *_: None)
signal.set_wakeup_fd(counted)
print(flush=True)
while not os.path.exists("done"):
    time.sleep(0.01)
"""
    command = [HELPER, "exec", "--", sys.executable, "-c", counting]
    with subprocess.Popen(
        command, env=two.env, cwd=two.root, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        process.stdout.readline()
        for _ in range(3):
            send(process.pid, signal.SIGUSR1)
            time.sleep(0.5)
        two.write("done")
    assert (process.returncode, len((two / "counted").read_bytes())) == (0, 3)
