"""Which cells a release has. tests/real/test_release.py builds some."""

import json
import shutil

import pytest
from support.distribution import lend_sources
from support.machine import CHECKOUT, CPU

pytestmark = pytest.mark.skipif(CPU != "x86_64", reason="the builds that are named here are x86-64's")
PROVIDER = '[[tool.dynamic-metadata]]\nprovider = "accel_toolchain"\nneed = ["torch"]\n'


@pytest.fixture
def cells(machine):
    lend_sources(machine)
    machine.write("setup.py", "from torch.utils.cpp_extension import CUDAExtension\nraise SystemExit\n")
    return lambda *arguments: json.loads(machine.value("release", "--dry-run", "--json", *arguments))["cells"]


def names(cells):
    return [cell["name"] for cell in cells]


def test_by_default_the_three_newest_minors_that_the_project_admits(machine, cells):
    machine.write("pyproject.toml", '[project]\ndependencies = ["torch<2.9"]\nrequires-python = ">=3.12"\n')
    found = cells()
    assert {cell["label"].partition("torch")[2] for cell in found} == {"2.6", "2.7", "2.8"}
    assert {(cell["backend"], cell["python"]) for cell in found} == {("cuda", "3.12"), ("cuda", "3.13")}
    assert len(set(names(found))) == len(found)


@pytest.mark.parametrize(
    "typed", ["2.5+cu124,2.10+cu126", "torch==2.5.1+CU124 2.10.* + cu126", "['v2.5+cu124', '2.10.0+cu126']"]
)
def test_a_cell_says_where_its_torch_comes_from(cells, typed):
    assert [(cell["name"], cell["torch"], cell["index"]) for cell in cells("--torch", typed, "--pythons=cp311")] == [
        ("cu124torch2.5-py3.11", "2.5.1", None),
        ("cu126torch2.10-py3.11", "2.10.0+cu126", "https://download.pytorch.org/whl/cu126"),
    ]


def test_abi3_and_the_stable_abi_each_drop_an_axis(machine, cells):
    whole = ["--torch=2.10+cu130,2.11+cu130", "--pythons=3.11,3.12"]
    assert len(cells(*whole)) == 4
    assert names(cells(*whole, "--stable-abi=2.10")) == ["cu130-py3.11", "cu130-py3.12"]
    machine.write("setup.cfg", "[bdist_wheel]\npy_limited_api = cp312\n")
    assert names(cells(*whole)) == ["cu130torch2.10-py3.12", "cu130torch2.11-py3.12"]
    shutil.copytree(CHECKOUT / "examples/stable-abi", machine / "steady")
    assert [(cell["name"], cell["torch"], cell["is_main"]) for cell in cells("steady")] == [
        ("cpu-py3.10", "2.10.0+cpu", True)
    ]


def test_the_providers_settings_cut_it(machine, cells):
    machine.write("pyproject.toml", "\ufeff" + PROVIDER + 'supported-toolkits = ">=12.8,<13"\nmain-variant = "cu128"\n')
    found = cells("--torch=2.9,2.10", "--pythons=3.12")
    assert [cell["label"] for cell in found] == ["cu128torch2.9", "cu129torch2.9", "cu128torch2.10", "cu129torch2.10"]
    assert names(cell for cell in found if cell["is_main"]) == ["cu128torch2.10-py3.12"]


def test_a_style_that_names_only_the_major_gets_one_cell_for_it(cells):
    assert [cell["runtime"] for cell in cells("--torch=2.10", "--pythons=3.12", "--style=flash-attn")] == [
        "12.8",
        "13.0",
    ]


def test_without_torch_there_is_a_cell_for_each_runtime(machine, cells):
    shutil.copytree(CHECKOUT / "examples/wheel", machine / "saxpy")
    found = cells("saxpy", "--backend=cuda,cpu", "--pythons=3.9,3.12")
    assert {cell["torch"] for cell in found} == {None}
    assert {"cpu-py3.9", "cu126-py3.9", "cu130-py3.9"} <= set(names(found))


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["--torch=2.10+cu131"], 1, "cu130"),
        (["--torch=9.9"], 1, "2.16"),
        (["--torch=latest"], 2, "such as 2.9"),
        (["--pythons=3.6"], 1, "Python 3.6"),
        (["--pythons=new"], 2, "such as 3.11"),
        (["--only=cu1"], 2, "--dry-run lists"),
        (["--backend=cdua"], 2, "cuda"),
        (["--stable-abi=yes"], 2, "such as 2.10"),
        (["home"], 1, "neither pyproject.toml"),
    ],
)
def test_what_cannot_be_planned_is_refused_with_its_cause(machine, cells, arguments, status, said):
    errors = machine.accel("release", "--dry-run", *arguments, status=status).stderr
    assert (said in errors, "Traceback" in errors) == (True, False)


def test_without_the_package_the_command_says_how_to_get_it(machine):
    assert "pip install '.[release]'" in machine.accel("release", status=1).stderr
