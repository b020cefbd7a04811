"""The verdict for people, the command line, and the exports for other tools."""

import os
import pty
import re
import subprocess

import pytest
from support.installing import pasted_remedies
from support.machine import HELPER
from support.toolkits import TORCH_LIBRARIES, cann, cuda, musa, rocm


def test_the_verdict_fits_a_screen(machine):
    machine.torch("2.6.0", cuda="12.4")
    for minor in range(20):
        cuda(machine, f"usr/local/cuda-12.{minor}", f"12.{minor}.1")
    text = machine.value("check", "--arch", "8.0")
    assert len(text.splitlines()) <= 24
    assert "+cu124" in text
    assert "and 13 more" in text


def test_a_passed_over_hint_is_explained_once_and_its_fix_comes_last(machine):
    machine.torch("2.6.0", cuda="12.4")
    cuda(machine, "usr/local/cuda-12.4", "12.4.131", libraries=TORCH_LIBRARIES)
    machine.env["CUDA_HOME"] = str(cuda(machine, "usr/local/cuda-13.0", "13.0.88"))
    text = machine.value("check")
    assert (text.count("was built with CUDA 12.4"), "note [arch-default]" in text) == (1, True)
    assert text.endswith("unset CUDA_HOME")


def test_the_best_of_several_fixes_comes_last(machine):
    machine.torch("2.6.0", cuda="12.4")
    [best, *others] = pasted_remedies(machine.check(), "no-toolkit")
    text = machine.accel("check", status=1).stdout
    assert text.endswith(f" {best[-1]}\n")
    assert others
    assert all(line in text for way in others for line in way)


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(machine, variables, coloured):
    reader, writer = pty.openpty()
    subprocess.run([HELPER, "check"], env={**machine.env, **variables}, stdout=writer, check=True)
    assert (b"\x1b[" in os.read(reader, 4096)) is coloured
    assert "\x1b" not in machine.value("check")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("vairant", "did you mean variant"),
        ("check --toolkti x", "did you mean --toolkit"),
        ("check --tool x", "no option '--tool'"),
        ("check --backend rcom", "did you mean rocm"),
        ("check --allow no-tolkit", "did you mean no-toolkit"),
        ("check --toolkit", "needs a value"),
        ("check --toolkit --json", "needs a value"),
        ("check --json=1", "takes no value"),
        ("check --arch 8.0 9.0", "quote a value"),
        ("check --timeout 2s", "seconds"),
        ("check --fs-root /absent", "not a folder"),
        ("variant --label a/b", "letters, digits and dots"),
        ("generate", "needs --out"),
        ("exec", "usage"),
    ],
)
def test_bad_usage(machine, arguments, message):
    done = machine.accel(*arguments.split(), status=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_help_and_version(machine):
    assert "--compile" in machine.value("check", "--help")
    assert machine.value("help", "exec") == machine.value("exec", "-h")
    assert machine.value("--version").startswith("accel-toolchain 0.")


def test_a_flag_beats_its_variable(machine):
    cuda(machine, "usr/local/cuda", "12.4.131")
    machine.env["ACCEL_BACKEND"] = " CPU\r"
    assert (machine.value("variant"), machine.value("variant", "--backend=auto")) == ("+cpu", "+cu124")


def test_on_an_error_nothing_is_written_or_started(machine):
    machine.torch("2.6.0", cuda="12.4")
    machine.accel("exec", "--", machine.program("build", ":"), status=1)
    machine.accel("generate", "--out", "out", status=1)
    assert machine.accel("env", status=1).stdout == ""
    assert machine.started("build") == []
    assert not (machine / "out").exists()


def test_exec_of_a_missing_command(machine):
    assert "cannot run nothing" in machine.accel("exec", "nothing", "--json", status=127).stderr


def test_exports_are_idempotent(machine):
    root = cuda(machine, "usr/local/cuda", "12.4.131")
    first = machine.json("env", "--arch", "8.0;9.0+PTX")["environment"]
    assert (first["CUDA_HOME"], first["TORCH_CUDA_ARCH_LIST"], first["CUDAARCHS"]) == (
        str(root),
        "8.0;9.0+PTX",
        "80-real;90",
    )
    machine.env.update(first)
    assert machine.json("env", "--arch", "8.0;9.0+PTX")["environment"] == first


def test_what_torch_cannot_spell_goes_as_a_flag(machine):
    torch = machine.torch("2.8.0", cuda="12.9")
    machine.write(torch / "utils/cpp_extension.py", "supported_arches = ['8.0', '9.0']\n")
    cuda(machine, "usr/local/cuda", "12.9.86")
    verdict = machine.json("env", "--arch", "8.0;10.0f;90-virtual")
    assert verdict["environment"]["TORCH_CUDA_ARCH_LIST"] == "8.0"
    flags = verdict["environment"]["NVCC_APPEND_FLAGS"].split()
    assert flags[:2] == ["-gencode=arch=compute_90,code=compute_90", "-gencode=arch=compute_100f,code=sm_100f"]
    assert "90-virtual, 100f-real" in verdict.finding("arch-rerouted")


def test_the_wheel_tree_gets_links_outside_site_packages(machine):
    root = cuda(machine, machine.site / "nvidia/cu13", "13.0.88", layout="pip")
    before = sorted(root.rglob("*"))
    home = machine / machine.json("env")["environment"]["CUDA_HOME"]
    assert home.is_relative_to(machine / "home/.cache")
    assert (home / "lib64/libcudart.so").resolve() == root / "lib/libcudart.so.13"
    assert sorted(root.rglob("*")) == before
    assert machine.check("--toolkit", home / "bin/nvcc").root == root

    (machine / "home/.cache/accel-toolchain").chmod(0o777)
    machine.env["TMPDIR"] = str(machine / "tmp")
    assert machine.json("env")["environment"]["CUDA_HOME"].startswith(machine.env["TMPDIR"])


def test_the_other_vendors_settings(machine):
    hip = rocm(machine, "opt/rocm", "6.2.1")
    ascend = cann(machine, "usr/local/Ascend/cann", "8.5.0")
    modules = machine.write(ascend / "tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake").parent
    moore = musa(machine, "usr/local/musa", "4.2.0")
    wanted = {
        "rocm gfx90a": [f"CMAKE_HIP_COMPILER={hip}/lib/llvm/bin/clang++", "CMAKE_HIP_ARCHITECTURES=gfx90a"],
        "ascend Ascend910B3": [
            f"ASCEND_CANN_PACKAGE_PATH={ascend}",
            f"CMAKE_MODULE_PATH={modules}",
            "SOC_VERSION=Ascend910B3",
        ],
        "musa 2.2": [f"CMAKE_MODULE_PATH={moore}/cmake", "MUSA_MCC_FLAGS=--offload-arch=mp_22"],
    }
    for request, settings in wanted.items():
        backend, architecture = request.split()
        arguments = machine.json("env", "--backend", backend, "--arch", architecture)["cmake_args"]
        assert {f"-D{setting}" for setting in settings} <= set(arguments)


def test_the_trace_has_each_program_and_file_with_its_time_and_outcome(machine):
    torch = machine.torch("2.6.0", cuda="12.4")
    broken = machine.program("usr/bin/nvcc", "echo no way; exit 3")
    traced = machine.accel("check", "--json", "--trace", status=1)
    assert traced.stdout == machine.accel("check", "--json", status=1).stdout
    steps = [re.fullmatch(r"trace: +\d+\.\d\d ms  (.*)", line)[1] for line in traced.stderr.splitlines()]
    assert f"run {broken} --version: exited with status 3: no way" in steps
    assert f"read {torch}/version.py: found" in steps
    assert f"look for {machine / 'usr/local/cuda'}: does not exist" in steps
