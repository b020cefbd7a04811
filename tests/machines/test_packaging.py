"""Variant styles, package versions, build records and verify."""

import runpy
import zipfile

import pytest
from support.hardware import nvidia
from support.machine import CPU, GIT, run
from support.toolkits import cann, cuda, musa, rocm

# As release 0.1.0 stores it. Every later release must read this.
FORMAT_1 = (
    "ACCEL_BUILD_RECORD:1;architectures=80-real,90;backend=cuda;cxx11_abi=true;flag.USE_X=a%3bb;toolkit=12.4;"
    "toolkit_api=12.4;torch=2.6.0+cu124;torch_backend=cuda;variant=+cu124;version=1.0+cu124;end"
)


@pytest.fixture
def cu124(machine):
    machine.torch("2.6.0+cu124", cuda="12.4", abi=True)
    cuda(machine, "usr/local/cuda", "12.4.131")


@pytest.mark.parametrize(
    ("backend", "labels", "name"),
    [
        ("cuda", "+cu124 +torch2.6cu12.4 +cu12torch2.6cxx11abiTRUE cu124", "ops-cuda12x"),
        ("rocm", "+rocm6.2 +torch2.6rocm6.2 +rocm62torch2.6cxx11abiTRUE rocm62", "ops-rocm-6-2"),
        ("ascend", "+cann8.2 +torch2.6cann8.2 +cann82torch2.6cxx11abiTRUE cann82", "ops-cann-8-2"),
        ("musa", "+musa4.2 +torch2.6musa4.2 +musa42torch2.6cxx11abiTRUE musa42", "ops-musa-4-2"),
        ("cpu", "+cpu +torch2.6cpu +cputorch2.6cxx11abiTRUE cpu", "ops-cpu"),
    ],
)
def test_every_style_for_every_backend_is_accepted_by_verify(machine, backend, labels, name):
    machine.torch("2.6.0", abi=True, **{"cuda": {"cuda": "12.4"}, "rocm": {"hip": "6.2.1"}}.get(backend, {}))
    if backend in ("ascend", "musa"):
        machine.package({"ascend": "torch_npu", "musa": "torch_musa"}[backend], "2.6.0")
    cuda(machine, "usr/local/cuda", "12.4.131")
    rocm(machine, "opt/rocm", "6.2.1")
    cann(machine, "usr/local/Ascend/cann", "8.2.RC1")
    musa(machine, "usr/local/musa", "4.2.0")
    *suffixes, folder = labels.split()
    assert machine.value("variant", "--style", "kernels") == f"torch26-cxx11-{folder}-{CPU}-linux"
    assert machine.value("package-name", "ops") == machine.value("package-name", name) == name
    for index, (style, suffix) in enumerate(zip(("torch", "colossalai", "flash-attn"), suffixes)):
        assert machine.value("variant", "--style", style) == suffix
        machine.package(f"built{index}", machine.value("package-version", "--base", "1.0", "--style", style))
        assert machine.json("verify", f"built{index}")["status"] == "ok"


def test_a_style_never_guesses(machine):
    assert machine.check("--style", "colossalai").codes == ["torch-missing"]
    machine.torch("2.6.0")
    assert machine.check("--style", "flash-attn").codes == ["abi-unknown"]


@pytest.mark.parametrize(
    ("base", "options", "version"),
    [
        ("1.0+cu118.g1234", [], "1.0+cu124.g1234"),
        ("1.0+rocm6.2", [], "1.0+cu124"),
        ("1.0+cpuinfo", [], "1.0+cu124.cpuinfo"),
        ("1.0+5", [], "1.0+cu124.5"),
        ("V1.0-RC.01", ["--label", "+My_Label"], "1.0rc1+my.label"),
        ("1.0+g1234", ["--no-local"], "1.0"),
    ],
)
def test_joining_base_and_variant(machine, cu124, base, options, version):
    assert machine.value("package-version", "--base", base, *options) == version
    assert machine.value("package-version", "--base", version, *options) == version


def test_versions_from_git(machine, cu124):
    def git(*arguments):
        return machine.run(*GIT, *arguments).stdout

    def refusal(*arguments):
        return machine.accel("package-version", *arguments, status=1).stderr

    assert "git is not on PATH" in refusal()
    machine.use_real("git", "git-upload-pack")
    (machine / "repo").mkdir()
    assert "not a git repository" in refusal("--source=repo")
    git("init", "repo")
    git("-C", "repo", "commit", "--allow-empty", "-m", "one")
    assert "no tag" in refusal("--source=repo")
    git("-C", "repo", "tag", "ops-v1.9")
    assert machine.value("package-version", "--source=repo") == "1.9+cu124"
    git("-C", "repo", "commit", "--allow-empty", "-m", "two")
    commit = git("-C", "repo", "rev-parse", "--short", "HEAD").strip()
    assert machine.value("package-version", "--source=repo") == f"1.10.dev1+cu124.g{commit}"
    assert machine.value("package-version", "--source=repo", "--channel=test", "--base=2.0") == "2.0.dev2+cu124"
    git("clone", "--depth=1", (machine / "repo").as_uri(), "shallow")
    assert "git fetch --unshallow" in refusal("--source=shallow")
    assert "shallow" in refusal("--source=shallow", "--channel=test", "--base=2.0")


def test_an_unpacked_sdist_keeps_its_version(machine, cu124):
    machine.write("PKG-INFO", "Metadata-Version: 2.1\nVersion: 2024.3.6\n")
    assert machine.value("package-version") == machine.value("package-version", "--channel=nightly") == "2024.3.6+cu124"


def test_the_record_outlasts_the_linker_and_strip(machine, cu124):
    machine.accel("generate", "--out=out", "--arch=8.0;9.0+PTX")
    files = ["--header=ops.h", "--prefix=OPS", "--c-file=record.c", "--python-file=_version.py"]
    machine.accel("record", "--from=out", "--package-version=1.0", "--flag=USE_X=a;b", *files)
    assert runpy.run_path(str(machine / "_version.py"))["build_record"] == FORMAT_1
    machine.write("main.c", '#include <stdio.h>\n#include "ops.h"\nint main(void) { puts(OPS_VERSION); return 0; }\n')
    flags = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-O2", "-flto", "-fdata-sections", "-Wl,--gc-sections", "-s"]
    run(["cc", *flags, "main.c", "record.c", "-o", "program"], cwd=machine.root)
    assert machine.run("./program").stdout == "1.0+cu124\n"
    assert machine.json("verify", "./program")["record"]["flag.USE_X"] == "a;b"
    assert machine.has("flag:USE_X", "--record=./program")


def test_a_record_never_disagrees_with_its_version(machine, cu124):
    machine.accel("generate", "--out=out")
    done = machine.accel("record", "--from=out", "--package-version=1.0+cpu", "--exact", "--python-file=v.py", status=1)
    assert "variant-mismatch" in done.stderr
    assert not (machine / "v.py").exists()


@pytest.mark.parametrize(
    ("torch", "codes"),
    [
        ({"version": "2.6.1", "cuda": "12.4", "abi": True}, []),
        ({"version": "2.6.0", "cuda": "12.6"}, ["toolkit-minor-mismatch"]),
        ({"version": "2.6.0", "cuda": "11.8"}, ["toolkit-major-mismatch"]),
        ({"version": "2.7.0", "cuda": "12.4"}, ["torch-version-mismatch"]),
        ({"version": "2.6.0", "cuda": "12.4", "abi": False}, ["abi-mismatch"]),
        ({"version": "2.6.0"}, ["torch-backend-mismatch"]),
        (None, ["torch-missing"]),
    ],
)
def test_verify_a_format_1_record(machine, torch, codes):
    if torch:
        machine.torch(**torch)
    machine.write("ops.so", "\x7fELF" + "\0" * 65500 + FORMAT_1 + "\0")
    failed = codes not in ([], ["toolkit-minor-mismatch"])
    assert machine.json("verify", "ops.so", status=int(failed)).codes == codes


def test_verify_against_the_devices(machine, cu124):
    machine.write("ops.so", FORMAT_1)
    nvidia(machine, ["7.0"], driver="470.1", api="11.4")
    rows = machine.json("verify", "ops.so", status=1)["rows"]
    assert [row["item"] for row in rows if row["status"] == "error"] == ["driver", "devices"]


def test_verify_wheels(machine, cu124):
    with zipfile.ZipFile(machine / "ops.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        wheel.writestr("ops-1.0.dist-info/METADATA", "Name: ops\nVersion: 1.0\n")
        wheel.writestr("ops/_C.so", "\0" * ((1 << 20) - 30) + FORMAT_1 + "\0")
    answer = machine.json("verify", "ops.whl")
    assert (answer["source"], answer["version"], answer["record"]["toolkit"]) == ("record", "1.0", "12.4")
    (machine / "cut.whl").write_bytes((machine / "ops.whl").read_bytes()[:200])
    assert "not a zip file" in machine.json("verify", "cut.whl", status=1).finding("target-unreadable")


@pytest.mark.parametrize(
    ("content", "cause"),
    [("\x7fELF", "no build record"), (FORMAT_1[:60], "no build record"), ("ACCEL_BUILD_RECORD:2;?", "newer")],
)
def test_verify_names_why_it_cannot(machine, content, cause):
    machine.write("ops.so", content)
    assert cause in machine.json("verify", "ops.so", status=1).finding("target-unreadable")


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("raise ImportError('undefined symbol: _ZN3c10')", "ImportError: undefined symbol: _ZN3c10"),
        ("import os; os.abort()", "signal 6"),
    ],
)
def test_verify_shows_why_an_import_failed(machine, code, shown):
    machine.write(machine.package("ops", "1.0+cpu") / "__init__.py", code)
    machine.accel("verify", "ops")
    assert shown in machine.accel("verify", "ops", "--import", "ops", status=1).stdout


def test_the_main_variant_has_no_suffix(machine, cu124):
    assert [
        machine.value("package-version", "--base=1.0", f"--main-variant={name}") for name in ("+CU124", "cu121")
    ] == ["1.0", "1.0+cu124"]


def test_what_a_wheel_must_require(machine, cu124):
    assert machine.value("package-requirements") == "torch==2.6.*"
    assert machine.value("package-requirements", "--torch=none") == "nvidia-cuda-runtime-cu12>=12.4,<13"
    assert "does not have yet" in machine.accel("package-requirements", "--stable-abi=2.10", status=1).stderr
    machine.accel("package-requirements", "--stable-abi=2", status=2)
    machine.torch("2.11.0", cuda="12.4")
    options = ["--stable-abi=2.10", "--allow=library-missing"]
    assert machine.value("package-requirements", *options) == "torch>=2.10"
    assert machine.json("env", *options)["definitions"] == ["TORCH_TARGET_VERSION=0x020a000000000000"]


def test_the_properties_of_a_wheel_variant(machine):
    machine.torch("2.6.0", hip="6.2.1")
    rocm(machine, "opt/rocm", "6.2.1")
    lines = machine.value("variant", "--properties", "--need=torch", "--arch=gfx942:xnack-").splitlines()
    assert lines == ["amd :: rocm_version :: 6.2", "amd :: gfx_arch :: gfx942"]


def test_the_runtimes_pin_covers_each_needed_library(machine):
    cuda(machine, "usr/local/cuda", "12.4.131", libraries=("cublas", "cudnn"))
    wanted = ["nvidia-cuda-runtime-cu12>=12.4,<13", "nvidia-cublas-cu12", "nvidia-cudnn-cu12"]
    assert machine.value("package-requirements", "--need=cublas,cudnn,rocm:hipblas").splitlines() == wanted


@pytest.mark.parametrize(("folder", "version"), [("pip-install-a1/ops_b2", "1.0"), ("unpacked/ops-1.0", "1.0+cpu")])
def test_only_an_sdist_that_pip_has_looked_up_keeps_its_plain_version(machine, folder, version):
    machine.write(f"{folder}/PKG-INFO", "Name: ops\nVersion: 1.0\n")
    assert machine.value("package-version", "--base=1.0", "--source", folder) == version
