"""The guard in a package's version file, beside small real libraries."""

import shutil

import pytest
from support.binaries import CHECK, extension, library, loadable_torch, metadata
from support.toolkits import cuda

GUARDED = "from ._version import guard\nwith guard({}):\n    import torch\n    from . import _C\n"


def record(machine, *options, **files):
    machine.accel("generate", "--out=choice", *options)
    files = [f"--{kind}-file={path}" for kind, path in files.items()]
    machine.accel("record", "--from=choice", "--package-version=1.0", *files)


def replace_torch(machine, version, **fields):
    shutil.rmtree(machine.site / "torch")
    machine.torch(version, **fields)


def failure_of(machine, code="import ops"):
    return machine.run("venv/bin/python", "-B", "-c", code, status=1).stderr.partition("ImportError: ")[2]


@pytest.fixture
def ops(machine):
    def install(*options, arguments="", symbol="check"):
        c10 = loadable_torch(machine, "2.6.0+cu124")
        cuda(machine, "usr/local/cuda", "12.4.131")
        source = f"{CHECK}namespace c10 {{ void {symbol}(const std::string&); }}\n"
        module = extension(
            machine.site, c10, source=source, body=f'c10::{symbol}("");', start=GUARDED.format(arguments)
        )
        record(machine, *options, python=module.with_name("_version.py"))
        shutil.rmtree(machine.site / "ops-1.0.dist-info")
        metadata(machine.site, "my-ops", "1.0", list(module.parent.iterdir()))

    return install


def test_the_right_torch_costs_no_import(machine, ops):
    ops()
    machine.run("venv/bin/python", "-B", "-c", "import ops")
    code = "import sys; before = set(sys.modules); import _version; _version.guard().__enter__()\n"
    code += "print(*set(sys.modules) - before)"
    assert machine.run("../../../../bin/python", "-B", "-c", code, cwd=machine.site / "ops").stdout == "_version\n"


@pytest.mark.parametrize(
    ("version", "fields", "found"),
    [
        ("2.11.0+cu126", {"cuda": "12.6"}, "torch 2.11 on CUDA 12.6"),
        ("2.6.0+cu118", {"cuda": "11.8"}, "torch 2.6 on CUDA 11.8"),
        ("2.6.0+cpu", {}, "torch 2.6 on the CPU"),
        ("2.6.0+rocm6.1", {"hip": "6.1.40091-a8"}, "torch 2.6 on HIP 6.1"),
    ],
)
def test_another_torch_gets_one_sentence_and_the_cure(machine, ops, version, fields, found):
    ops()
    replace_torch(machine, version, **fields)
    sentence, cure, *_ = failure_of(machine).splitlines()
    assert sentence == f"my-ops 1.0+cu124 was built for torch 2.6 on CUDA 12.4, but this is {found}. Install its torch:"
    assert cure.endswith("-m pip install torch==2.6.0+cu124 --index-url https://download.pytorch.org/whl/cu124")


def test_with_an_index_the_cure_keeps_torch(machine, ops):
    ops(arguments="index='https://example.invalid/whl/'")
    replace_torch(machine, "2.11.0", cuda="13.0")
    assert failure_of(machine).endswith("--no-deps --index-url https://example.invalid/whl/torch2.11-cu130/ my-ops\n")


def test_no_torch_and_another_build_of_it(machine, ops):
    ops(symbol="of_a_nightly")
    assert "was built for another build of torch 2.6" in failure_of(machine)
    assert machine.json("verify", "my-ops", status=1)["answer"] == "will not load"
    shutil.rmtree(machine.site / "torch")
    assert "but no torch is installed" in failure_of(machine)


@pytest.mark.parametrize(("version", "fits"), [("2.16.0", True), ("2.5.1", False)])
def test_the_stable_abi_takes_later_torches(machine, version, fits):
    machine.torch("2.10.0+cpu")
    record(machine, "--stable-abi=2.10", python="_version.py")
    replace_torch(machine, version, cuda="12.4")
    machine.run("venv/bin/python", "-B", "-c", "import _version; _version.guard().__enter__()", status=int(not fits))


def test_it_chooses_among_the_libraries_of_one_wheel(machine):
    for release in ("12.4", "12.9", "13.0", "cpu"):
        choice = ["--backend=cpu"] if release == "cpu" else ["--toolkit", cuda(machine, release, f"{release}.1")]
        record(machine, *choice, c="record.c", python="ops/_version.py")
        needs = [] if release == "cpu" else [library(machine / "elsewhere/libcudart.so.99")]
        library(machine / f"ops/libops_{release}.so", (machine / "record.c").read_text(), *needs)
    code = "from ops._version import choose_library; print(choose_library('libops').rpartition('_')[2], end='')"

    def chosen():
        return machine.run("venv/bin/python", "-B", "-c", code).stdout

    assert chosen() == "cpu.so"
    for runtime, wanted in {"12.8": "12.4", "12.9": "12.9", "12.1": "12.4", "13.2": "13.0", None: "cpu"}.items():
        machine.torch("2.10.0", cuda=runtime)
        assert chosen() == f"{wanted}.so"
    machine.torch("2.7.0", cuda="11.8")
    assert "has libops for CUDA 12.4, CUDA 12.9, CUDA 13.0, the CPU, but this is torch 2.7 on CUDA 11.8" in failure_of(
        machine, code
    )
