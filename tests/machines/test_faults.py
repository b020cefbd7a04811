"""Limits, children that misbehave, and paths that must stay text."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.binaries import wheel_of
from support.machine import HELPER
from support.toolkits import cuda

AWKWARD = [
    "a b",
    "it's",
    'q"q',
    "a;b",
    "$HOME${x}",
    "]]",
    "back\\slash",
    "line\nend",
    "caf\u00e9",
    "\udcff\udcfe",
    "[*]?",
]


def cap_memory_and_time():
    resource.setrlimit(resource.RLIMIT_DATA, (96 << 20, 96 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def capped(machine, *arguments, status):
    return machine.accel(*arguments, status=status, preexec_fn=cap_memory_and_time).text


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.01)
    return False


def has_ended(pid_file):
    try:
        return Path(f"/proc/{pid_file.read_text().strip()}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("exit 4", "status 4"),
        ("kill -ABRT $$", "signal 6"),
        ("echo release 12", "gave no version"),
        ("exec /usr/bin/yes", "limit of 1 MiB"),
        ("trap '' TERM INT; /bin/sleep 100", "timed out"),
        ("exec >&- 2>&-; /bin/sleep 100", "timed out"),
    ],
)
def test_a_broken_compiler_is_rejected_with_its_reason(machine, script, reason):
    machine.program(cuda(machine, "usr/local/cuda", "12.4.131") / "bin/nvcc", script)
    text = capped(machine, "check", "--timeout=1", status=int(reason == "timed out"))
    assert reason in text
    # One that gave no answer may be whole.
    assert ("answer-unknown" if reason == "timed out" else "+cpu") in text
    assert len(machine.started("nvcc")) == 1


def test_probes_run_side_by_side(machine):
    """Each compiler answers only once all have started."""
    for number in range(4):
        nvcc = cuda(machine, f"usr/local/cuda-12.{number}", f"12.{number}.1") / "bin/nvcc"
        wait = f": > {machine / f'mark{number}'}; "
        wait += f"for n in 0 1 2 3; do until [ -e {machine / 'mark'}$n ]; do /bin/sleep 0.01; done; done"
        nvcc.write_text(nvcc.read_text().replace("case", f"{wait}\ncase", 1))
    assert [each["version"] for each in machine.check()["candidates"]] == ["12.3", "12.2", "12.1", "12.0"]


def test_a_grandchild_that_keeps_the_pipe_is_not_waited_for(machine):
    nvcc = cuda(machine, "usr/local/cuda", "12.4.131") / "bin/nvcc"
    nvcc.write_text(nvcc.read_text() + f"/bin/sleep 1000 & echo $! > {machine / 'pid'}\n")
    assert machine.check("--timeout=1000")["variant"] == "+cu124"
    assert wait_until(lambda: has_ended(machine / "pid"))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_no_child_outlives_the_helper(machine, ending):
    pid = machine / "pid"
    machine.program("usr/bin/nvcc", f"trap '' INT TERM HUP; /bin/sleep 1000 & echo $! > {pid}; wait")
    command = [HELPER, "check", "--timeout=1000"]
    with subprocess.Popen(command, env=machine.env, preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL)) as helper:
        assert wait_until(lambda: pid.exists() and pid.read_text())
        helper.send_signal(ending)
        assert helper.wait(30) == -ending
    assert wait_until(lambda: has_ended(pid))


def test_an_interrupted_verify_leaves_no_unpacked_wheel(machine):
    machine.torch("2.6.0")
    machine.package("ops", "1.0")
    wheel = wheel_of(machine / "ops-1.0-py3-none-any.whl", machine.site, machine.site / "ops-1.0.dist-info")
    scratch = machine.write("scratch/mine").parent
    real = machine / "venv/bin/python"
    # Unpacking is the only work that it is given a wheel for.
    slow = machine.program("slow/python", f'case "$*" in *.whl*) exec /bin/sleep 1000;; esac; exec {real} "$@"')
    command = [HELPER, "verify", f"--python={slow}", wheel]
    with subprocess.Popen(command, env={**machine.env, "TMPDIR": str(scratch)}) as helper:
        assert wait_until(lambda: len(list(scratch.iterdir())) > 1)
        helper.send_signal(signal.SIGINT)
        assert helper.wait(30) == -signal.SIGINT
    assert list(scratch.iterdir()) == [scratch / "mine"]


def test_nothing_is_run_through_a_relative_path_entry(machine):
    cuda(machine, "sw", "12.4.131")
    for name in ("nvcc", "python3", "g++", "nvidia-smi"):
        machine.program(name, "exit 1")
    del machine.env["VIRTUAL_ENV"]
    machine.env["PATH"] = ":.:sw/bin:"
    assert machine.json("report")["candidates"] == []
    machine.check("--toolkit=sw", "--python=python3", "--host-compiler=g++")
    assert machine.started("python3") + machine.started("g++") + machine.started("nvidia-smi") == []


def test_too_many_candidates(machine):
    for number in range(300):
        machine.program(f"many/{number}/bin/nvcc", ":")
    assert "limit of 256 candidates" in capped(machine, "check", "--search-path=many", status=1)
    assert machine.started("nvcc") == []


@pytest.mark.parametrize(
    ("variable", "separator", "status"),
    [("PATH", ":", 1), ("ACCEL_SEARCH_PATH", ":", 2), ("ACCEL_NEED", ",", 2), ("TORCH_CUDA_ARCH_LIST", ";", 1)],
)
def test_too_long_a_list(machine, variable, separator, status):
    cuda(machine, "usr/local/cuda", "12.4.131")
    machine.env[variable] = separator.join(["/x"] * 5000)
    assert "limit of 4096" in capped(machine, "check", status=status)


def test_the_report_finishes_past_a_limit(machine):
    machine.env["PATH"] = ":".join(["/x"] * 5000)
    assert "limit-exceeded" in capped(machine, "report", status=0)


def test_endless_and_huge_files(machine):
    root = cuda(machine, "usr/local/cuda", "12.4.131")
    version = machine.torch("2.6.0") / "version.py"
    os.truncate(version, 1 << 36)
    assert "limit of 4 MiB" in capped(machine, "check", status=1)
    machine.link(version, "/dev/zero")
    machine.link(root / "bin/nvcc.profile", "/dev/zero")
    assert "not a regular file" in capped(machine, "check", status=1)


def test_a_full_disk_leaves_the_old_file_whole(machine):
    def no_space():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    old = machine.write("out/accel/version.h", "old")
    assert f"cannot write {old}" in machine.accel("generate", "--out=out", status=1, preexec_fn=no_space).stderr
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


def test_a_result_that_cannot_be_printed_is_a_failure(machine):
    with open("/dev/full", "w") as full:
        assert subprocess.run([HELPER, "variant"], env=machine.env, stdout=full, stderr=subprocess.PIPE).returncode == 1


@pytest.mark.parametrize("name", AWKWARD, ids=ascii)
def test_a_path_stays_text_in_json_and_the_shell(machine, name):
    root = cuda(machine, f"sw/{name}", "12.4.131")
    assert machine.check("--toolkit", root).root == root
    exports = machine.accel("env", "--toolkit", root).stdout
    assert machine.run("/bin/sh", "-c", exports + 'printf %s "$CUDA_HOME"').stdout == str(root)
    assert "\udcff" not in machine.value("report", "--markdown", "--toolkit", root)
