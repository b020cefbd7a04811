"""What could not be found out never passes for absent."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from support.hardware import nvidia
from support.machine import CHECKOUT, HELPER, Machine
from support.toolkits import cuda, rocm

NOBODY = 65534


def slow(machine, program, when="true"):
    script = program.read_text().split("\n", 2)[2]
    machine.program(program, f"{when} && exec /bin/sleep 20\n{script}")


def test_a_slow_compiler_of_any_vendor_gives_no_label(machine):
    slow(machine, rocm(machine, "opt/rocm", "6.2.41133", "6.2.0") / "bin/hipcc")
    done = machine.accel("package-version", "--base=1.0", "--timeout=1", status=1)
    assert (done.stdout, "answer-unknown" in done.stderr) == ("", True)
    assert machine.value("variant", "--backend=cpu", "--timeout=1") == "+cpu"


def test_doubt_matters_only_where_that_toolkit_could_have_won(machine):
    slow(machine, cuda(machine, "usr/local/cuda-12.8", "12.8.93") / "bin/nvcc")
    cuda(machine, "usr/local/cuda-12.4", "12.4.131")
    assert machine.check("--timeout=1").codes == ["answer-unknown"]
    machine.add_path("usr/local/cuda-12.4/bin")
    assert machine.check("--timeout=1")["variant"] == "+cu124"
    machine.torch("2.8.0", cuda="12.8")
    assert "answer-unknown" in machine.check("--timeout=1").codes
    machine.torch("2.6.0", cuda="12.4")
    machine.add_path("usr/local/cuda-12.8/bin")
    assert machine.check("--timeout=1").codes == []


def test_an_unanswered_list_of_architectures_accepts_none(machine):
    slow(machine, cuda(machine, "usr/local/cuda", "12.4.131") / "bin/nvcc", '[ "$1" = --help ]')
    assert machine.check("--arch=14.0", "--timeout=1").codes == ["answer-unknown"]


def test_a_slow_host_compiler_is_not_replaced(machine):
    cuda(machine, "usr/local/cuda", "12.4.131")
    machine.compiler("usr/bin/g++-11", gcc="11.4.0")
    slow(machine, machine / "usr/bin/g++")
    assert machine.check("--timeout=1").codes == ["answer-unknown"]


def test_an_environment_whose_python_is_gone(machine):
    machine.python("other")
    machine.add_path("other/bin")
    machine.link("venv/bin/python", "removed/python3")
    assert "venv/bin/python" in machine.check().finding("torch-unreadable")
    (machine / "venv/bin/python").unlink()
    assert machine.check()["variant"] == "+cpu"


def test_a_version_file_that_is_cut_before_hip(machine):
    machine.write(machine.torch("2.8.0") / "version.py", "__version__ = '2.8.0'\ncuda = None\n")
    assert "does not set hip" in machine.check().finding("torch-unreadable")


@pytest.fixture
def open_machine():
    """One that another user can reach."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Machine(Path(folder).resolve())


@pytest.mark.parametrize(
    ("closed", "code"),
    [
        ("usr/local/cuda", "answer-unknown"),
        ("usr/local", "answer-unknown"),
        ("cudnn/include", "answer-unknown"),
        ("torch/share", "torch-unreadable"),
    ],
)
def test_a_folder_without_permission(open_machine, closed, code):
    machine = open_machine
    cuda(machine, "usr/local/cuda", "12.4.131")
    for name in ("cudnn/include/cudnn.h", "cudnn/lib/libcudnn.so", "torch/share/cmake/Torch/TorchConfig.cmake"):
        machine.write(name)
    machine.torch("2.6.0", site=machine.root, cuda="12.4")
    machine.env.update(CUDNN_ROOT=str(machine / "cudnn"), ACCEL_NEED="cudnn", ACCEL_TORCH=str(machine / "torch"))
    command = [shutil.copy(HELPER, machine / "helper"), "variant"]
    user = NOBODY if os.geteuid() == 0 else None
    assert machine.run(*command, user=user).stdout == "+cu124\n"
    (machine / closed).chmod(0)
    text = machine.run(*command, user=user, status=1).text
    (machine / closed).chmod(0o755)
    assert f"[{code}]" in text
    assert closed in text


@pytest.mark.parametrize(("resource", "limits"), [("-n", [*range(5, 17), 64]), ("-u", [1, 2, 3, 5, 8, 4096])])
def test_programs_that_cannot_be_started_for_want_of_resources(open_machine, resource, limits):
    cuda(open_machine, "usr/local/cuda", "12.4.131")
    helper = shutil.copy(HELPER, open_machine / "helper")
    user = NOBODY if os.geteuid() == 0 else None
    outcomes = set()
    for limit in limits:
        script = f'ulimit {resource} {limit}; exec "$0" variant --torch=none'
        done = open_machine.run("/bin/bash", "-c", script, helper, user=user, status=None)
        outcomes.add((done.stdout, "error [answer-unknown]" in done.stderr))
    assert outcomes == {("", True), ("+cu124\n", False)}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can write another's home")
def test_root_makes_no_cache_in_anothers_home(machine):
    cuda(machine, machine.site / "nvidia/cu13", "13.0.88", layout="pip")
    os.chown(machine / "home", NOBODY, NOBODY)
    machine.env["TMPDIR"] = str(machine.write("tmp/.keep").parent)
    assert str(machine / "tmp") in machine.json("env")["environment"]["CUDA_HOME"]
    script = CHECKOUT / "cmake/detail/cache-folder.sh"
    assert subprocess.check_output(["/bin/sh", script, "key"], env=machine.env) == b""
    assert list((machine / "home").iterdir()) == []


def as_another_user(machine, closed, *arguments, status):
    """The helper's output while these are closed to it."""
    helper = shutil.copy(HELPER, machine / "helper")
    for path in closed:
        (machine / path).chmod(0)
    done = machine.run(helper, *arguments, user=NOBODY if os.geteuid() == 0 else None, status=status)
    for path in closed:
        (machine / path).chmod(0o755)
    return done


def test_closed_device_folders_are_not_empty_ones(open_machine):
    nvidia(open_machine, ["8.0"])
    (open_machine / "usr/bin/nvidia-smi").unlink()
    text = as_another_user(open_machine, ["dev", "sys"], "devices", status=0).stdout
    assert ("are unknown" in text, "[probe-failed]" in text, "no accelerator" in text) == (True, True, False)
    as_another_user(open_machine, ["dev", "sys"], "devices", "--select=all", status=1)


def test_a_closed_folder_on_path_is_named_and_stops_nothing(open_machine):
    cuda(open_machine, "usr/local/cuda", "12.4.131")
    open_machine.write("theirs/bin/tool")
    open_machine.add_path("theirs/bin")
    done = as_another_user(open_machine, ["theirs"], "variant", "--torch=none", status=0)
    assert (done.stdout, done.stderr.count("theirs")) == ("+cu124\n", 1)


def test_a_slow_python_may_hide_a_toolkit_in_its_wheels(machine):
    cuda(machine, "usr/local/cuda", "12.4.131")
    machine.env["ACCEL_PYTHON"] = str(machine.program("slow/python", "exec /bin/sleep 20"))
    assert machine.check("--timeout=1", "--torch=none").codes == ["answer-unknown"]
    assert machine.check("--timeout=1", "--torch=none", f"--toolkit={machine / 'usr/local/cuda'}").codes == []
