"""`pick torch` with real installers. PyTorch's indexes are stood in for by a folder of tiny wheels."""

import json
import sysconfig

import pytest
from support.binaries import small_wheel
from support.hardware import nvidia
from support.installing import pasted_remedies
from support.lab import installed
from support.machine import CHECKOUT, HELPER, Machine

RUNTIMES = {"2.12.0": "13.0", "2.12.0+cu126": "12.6", "2.14.1+cu126": "12.6"}


@pytest.fixture
def old_driver(shell):
    """An H100 with driver 550, and every build in `wheels`."""
    (shell.folder / "gpu").mkdir()
    nvidia(Machine(shell.folder / "gpu"), ["9.0"], "550.54.15", "12.4", folder="tools")
    for version, runtime in RUNTIMES.items():
        fields = f"__version__ = '{version}'\ncuda = '{runtime}'\nhip = None\n"
        small_wheel(shell.folder / "wheels", "torch", version, {"torch/__init__.py": "", "torch/version.py": fields})
    for version in ("0.27.0", "0.27.0+cu126"):
        small_wheel(shell.folder / "wheels", "torchvision", version, {"torchvision/__init__.py": ""})
    shell.set(PATH=f"{shell.folder}/gpu/tools:{installed('uv', 'bin')}:/usr/bin:/bin", ACCEL_ARCH="", ACCEL_BACKEND="")
    shell.set(PIP_NO_INDEX=1, PIP_FIND_LINKS=shell.folder / "wheels")
    return shell


def install_pypis(shell, installer):
    shell.run(f"{installer} wheels/torch-2.12.0-*.whl wheels/torchvision-0.27.0-*.whl")


def paste_with_local_index(shell):
    index = shell.folder / "whl/cu126"
    for wheel in shell.folder.glob("wheels/*+cu126-*"):
        page = index / wheel.name.partition("-")[0] / "index.html"
        page.parent.mkdir(parents=True, exist_ok=True)
        with page.open("a") as file:
            print(f'<a href="{wheel.as_uri()}">{wheel.name}</a>', file=file)
    lines = shell.run(f"{HELPER} pick torch").stdout
    shell.run(lines.replace("https://download.pytorch.org", shell.folder.as_uri()))


def versions(prefix):
    return sorted(folder.stem for folder in prefix.glob("lib/*/site-packages/torch*.dist-info"))


def test_run_with_pip_replaces_a_build_of_the_same_version(old_driver):
    old_driver.use_new()
    install_pypis(old_driver, "venv/bin/pip install")
    old_driver.run(f"{HELPER} pick torch --run")
    assert versions(old_driver.folder / "venv") == ["torch-2.12.0+cu126", "torchvision-0.27.0+cu126"]


def test_run_fails_where_python_still_finds_the_old_one(old_driver):
    old_driver.use_new()
    install_pypis(old_driver, "venv/bin/pip install --target ahead")
    old_driver.set(PYTHONPATH=old_driver.folder / "ahead")
    assert "does not find a torch that runs here" in old_driver.run(f"{HELPER} pick torch --run", status=1).stderr


def test_uv(old_driver):
    old_driver.set(VIRTUAL_ENV=old_driver.folder / "venv", UV_OFFLINE=1)
    old_driver.run("uv venv venv")
    install_pypis(old_driver, "uv pip install")
    paste_with_local_index(old_driver)
    assert versions(old_driver.folder / "venv") == ["torch-2.12.0+cu126", "torchvision-0.27.0+cu126"]


def test_in_a_uv_project_it_outlasts_a_sync(old_driver):
    old_driver.set(VIRTUAL_ENV=old_driver.folder / ".venv", UV_OFFLINE=1)
    old_driver.run("uv init --bare --name mine", "uv sync")
    paste_with_local_index(old_driver)
    old_driver.run("uv sync")
    assert versions(old_driver.folder / ".venv") == ["torch-2.14.1+cu126"]


def test_a_system_python_that_refuses_pip_gets_an_environment(old_driver):
    old_driver.set(ACCEL_PYTHON="/usr/bin/python3", ACCEL_NEED="torch")
    after = old_driver.verdict_after(*pasted_remedies(old_driver.verdict_after(), "torch-missing")[0])
    assert after["torch"]["path"].startswith(f"{old_driver.folder}/venvs/")
    assert after["torch"]["version"] == "2.14.1+cu126"


def test_condas_solver_takes_the_command_without_a_driver(shell):
    shell.set(CONDA_PREFIX=shell.conda("python=3.13"), ACCEL_ARCH="7.0")
    solved = json.loads(shell.run(shell.run(f"{HELPER} pick torch").stdout.strip() + " --dry-run --json").stdout)
    [torch] = [package for package in solved["actions"]["LINK"] if package["name"] == "pytorch"]
    assert torch["build_string"].startswith("cuda129")


def test_cuda_compat_is_fetched_and_comes_first_for_the_loader(old_driver):
    old_driver.use_new()
    install_pypis(old_driver, "venv/bin/pip install")
    old_driver.set(PATH=f"{old_driver.env['PATH']}:{installed('micromamba', 'bin')}")
    lines = pasted_remedies(old_driver.verdict_after(), "driver-too-old")[1]
    code = "import ctypes; ctypes.CDLL('libcuda.so.1'); print(open('/proc/self/maps').read())"
    assert "/cuda-13.0-compat/" in old_driver.run(*lines, f'venv/bin/python -c "{code}"').stdout


def test_a_picked_wheel_outlasts_a_uv_projects_sync(old_driver):
    old_driver.set(VIRTUAL_ENV=old_driver.folder / ".venv", UV_OFFLINE=1)
    old_driver.run("uv init --bare --name mine", "uv add wheels/torch-2.12.0+cu126-*.whl")
    for label in ("cu126torch2.12", "cu130torch2.12"):
        small_wheel(old_driver.folder / "dist", "ops", f"1+{label}", {"ops.py": ""}, ["torch==2.12.*"])
    old_driver.set(PYTHONPATH=f"{CHECKOUT / 'tools/python'}:{sysconfig.get_path('purelib')}")
    old_driver.run(f"{HELPER} pick ops --from dist --run", "uv sync")
    assert list(old_driver.folder.glob(".venv/lib/*/site-packages/ops-1+cu126torch2.12.dist-info"))
