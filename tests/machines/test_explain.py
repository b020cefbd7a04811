"""explain on simulated machines: logs as people paste them, and causes that only some machines bear out."""

import json
import subprocess

import pytest
from support.hardware import nvidia
from support.machine import CHECKOUT, HELPER, run
from support.toolkits import cuda

NO_HEADER = "/src/k.cu:2:10: fatal error: curand_kernel.h: No such file or directory\n"
OTHER_MAJOR = (
    "RuntimeError:\nThe detected CUDA version (13.0) mismatches the version that was used to compile\nPyTorch (12.8).\n"
)


@pytest.fixture
def one(machine):
    cuda(machine, "usr/local/cuda-12.8", "12.8.93", libraries=("cublas", "cusolver", "cusparse", "nvrtc"))
    machine.torch("2.8.0", cuda="12.8")
    return machine


def explained(machine, log, *options):
    (machine / "build.log").write_bytes(log if isinstance(log, bytes) else log.encode())
    return machine.json("explain", "build.log", *options, status=None)


@pytest.mark.parametrize(
    "pasted",
    [
        "      [1/9] nvcc -c k.cu\n      " + NO_HEADER + "      [end of output]\n",
        NO_HEADER.replace("fatal error:", "\x1b[01;31m\x1b[Kfatal error:\x1b[m\x1b[K"),
        NO_HEADER.replace("\n", "\r\n"),
        "\ufeff" + NO_HEADER.strip(),
        NO_HEADER[9:-12],
        "#12 341.2 " + NO_HEADER,
        "2026-03-01T10:11:12.1234567Z   " + NO_HEADER,
        "> " + NO_HEADER,
        NO_HEADER.encode("utf-16"),
        b"\xff\x00caf\xe9\n" + NO_HEADER.encode(),
        "x" * 3_000_000 + "\n" + NO_HEADER,
    ],
    ids=range(11),
)
def test_a_log_as_people_paste_it(one, pasted):
    assert explained(one, pasted) == explained(one, NO_HEADER)
    assert explained(one, pasted).codes == ["library-missing"]


def test_a_cause_in_the_middle_of_100_megabytes_on_a_pipe(one):
    half = b"  warning: unused variable 'x' [-Wunused-variable]\n" * 1_000_000
    done = subprocess.run(
        [HELPER, "explain", "-", "--json"], input=half + NO_HEADER.encode() + half, env=one.env, capture_output=True
    )
    assert [finding["code"] for finding in json.loads(done.stdout)["findings"]] == ["library-missing"]


@pytest.mark.parametrize(
    ("line", "codes"),
    [
        ("FileNotFoundError: [Errno 2] No such file or directory: '/opt/bin/nvcc'", ["choice-unused"]),
        ("error: command '/opt/bin/nvcc' failed: No such file or directory", ["choice-unused"]),
        ("error: command '/opt/bin/nvcc' failed with exit code 1", []),
    ],
)
def test_an_nvcc_that_failed_is_not_called_missing(one, line, codes):
    assert explained(one, line + "\n").codes == codes


def test_a_library_that_is_there_is_not_called_missing(one):
    assert "exec" in explained(one, NO_HEADER.replace("curand_kernel", "cublas_v2")).finding("choice-unused")


def test_the_same_words_have_another_cause_on_another_machine(machine):
    machine.torch("2.8.0", cuda="12.8")
    cuda(machine, "usr/local/cuda-13.0", "13.0.88")
    assert explained(machine, OTHER_MAJOR).codes == ["toolkit-major-mismatch"]
    machine.accel("check", "--save=theirs.json", status=1)
    cuda(machine, "usr/local/cuda-12.8", "12.8.93")
    assert explained(machine, OTHER_MAJOR).codes == ["choice-unused"]
    assert explained(machine, OTHER_MAJOR, "--replay=theirs.json").codes == ["toolkit-major-mismatch"]


def test_what_the_machine_does_not_bear_out_is_not_blamed(one):
    log = "RuntimeError: CUDA error: CUDA driver version is insufficient for CUDA runtime version\n"
    nvidia(one, ["9.0"])
    verdict = explained(one, log)
    assert verdict.codes == []
    assert "does not bear that out" in verdict.finding("cause-unknown")
    nvidia(one, ["9.0"], driver="470.57.02", api="11.4")
    assert explained(one, log).codes == ["driver-too-old"]


@pytest.mark.parametrize(
    ("log", "code"),
    [
        ('csrc/k.cu(12): error: identifier "bloc" is undefined\nninja: build stopped\n', "source-error"),
        ("csrc/k.cpp:1:10: fatal error: cutlass/cutlass.h: No such file or directory\n", "source-error"),
        ("c++: fatal error: Killed signal terminated program cc1plus\n", "out-of-memory"),
        ("ModuleNotFoundError: No module named 'torch'\n", "torch-isolated"),
        ("ModuleNotFoundError: No module named 'psutil'\n", "build-requirement-missing"),
        ("nvcc fatal   : Unsupported gpu architecture 'compute_35'\n", "arch-unsupported"),
        ("ValueError: nothing that we know\n", "cause-unknown"),
        ("", "cause-unknown"),
    ],
)
def test_a_cause(one, log, code):
    assert [finding["code"] for finding in explained(one, log)["findings"]] == [code]


def test_a_log_cannot_act_on_the_terminal_or_show_a_secret(one):
    one.write("build.log", "k.cu(1): error: \x07\x1b]0;title\x07 at https://me:hunter2@example.invalid/x\n")
    text = one.accel("explain", "build.log", status=1).text
    assert not {"\x07", "\x1b"} & set(text)
    assert "hunter2" not in text


def test_a_log_that_is_not_there(one):
    assert "absent.log" in one.accel("explain", "absent.log", status=1).stderr
    one.accel("explain", status=2)


def test_the_troubleshooting_page_is_the_table():
    """To bring it up to date, write the output of explain --table into it."""
    assert (CHECKOUT / "docs/troubleshooting.md").read_text() == run([HELPER, "explain", "--table"]).stdout
