"""A fix suits the machine that it is printed on. tests/real/test_cures.py runs those that real tools can provoke."""

import json
import os

import pytest
from support.installing import pasted_remedies
from support.machine import HELPER
from support.toolkits import cann, cuda, rocm

SUDO = "" if os.geteuid() == 0 else "sudo "


def commands(verdict, code):
    return [line for remedy in pasted_remedies(verdict, code) for line in remedy]


def debian(machine, *offered):
    machine.write("etc/os-release", "ID=debian\n")
    machine.write("var/lib/apt/lists/main_Packages.lz4")
    cases = "".join(f"*' {package}') exit 0;;\n" for package in offered)
    machine.program("usr/bin/apt-get", f'case "$*" in\n{cases}*) exit 100;;\nesac')


def test_the_store_comes_first_and_has_what_the_request_lacks(machine):
    machine.torch("2.6.0", cuda="12.4")
    debian(machine, "cuda-toolkit-12-4")
    for name in ("include/cudnn.h", "lib/libcudnn.so.9"):
        machine.write(machine.site / "nvidia/cudnn" / name)
    verdict = machine.check("--need=cudnn,nccl", "--store=elsewhere")
    store = machine / "elsewhere"
    assert commands(verdict, "no-toolkit") == [f"{HELPER} install --store={store} cuda-12.4 cuda-12.4-nccl"]
    machine.link("usr/bin/accel-toolchain", HELPER)
    assert commands(machine.check(), "no-toolkit") == ["accel-toolchain install cuda-12.4"]


def test_a_conda_torch_gets_its_libraries_from_the_conda_that_is_here(machine):
    machine.torch("2.6.0", cuda="12.4")
    machine.write("venv/conda-meta/history")
    machine.program("usr/bin/micromamba", "exit 1")
    line = commands(machine.check(), "no-toolkit")[1]
    assert line.startswith(f"micromamba install -y -p {machine / 'venv'} -c conda-forge cuda-version=12.4 cuda-nvcc")
    assert "libcusparse-dev" in line


def test_uv_is_named_under_uv(machine):
    machine.torch("2.9.0", cuda="13.0")
    machine.write("venv/pyvenv.cfg", (machine / "venv/pyvenv.cfg").read_text() + "uv = 0.9.0\n")
    assert commands(machine.check(), "no-toolkit")[1].startswith(f"uv pip install --python {machine / 'venv'} ")


def test_apt_is_offered_only_where_it_has_the_package(machine):
    cuda(machine, "usr/local/cuda", "12.1.105", gcc=11)
    debian(machine)
    assert commands(machine.check(), "host-compiler-unsupported") == [f"{HELPER} install gcc-11"]
    debian(machine, "g++-11")
    assert commands(machine.check(), "host-compiler-unsupported")[1:] == [f"{SUDO}apt install -y g++-11"]


def test_cuda_11_gets_nvidias_own_way_and_the_step_that_adds_its_repository(machine):
    machine.torch("2.1.0", cuda="11.8")
    debian(machine)
    verdict = machine.check()
    assert commands(verdict, "no-toolkit") == [f"{SUDO}apt update", f"{SUDO}apt install -y cuda-toolkit-11-8"]
    assert "First add NVIDIA's repository" in verdict.finding("no-toolkit")
    assert "--toolkitpath" in machine.accel("install", status=1).stdout
    debian(machine, "nvidia-cuda-toolkit=11.8.*")
    assert commands(machine.check(), "no-toolkit")[0] == f"{SUDO}apt install -y 'nvidia-cuda-toolkit=11.8.*'"


@pytest.mark.parametrize("is_root", [False, True])
def test_sudo_is_for_those_who_are_not_root(machine, is_root):
    rocm(machine, "opt/rocm", "6.4.1", "6.4.0")
    debian(machine, "hipblas-dev")
    machine.accel("check", "--need=hipblas", "--save=saved.json", status=1)
    saved = json.loads((machine / "saved.json").read_text())
    assert saved["snapshot"]["platform"]["user_is_root"] == (os.geteuid() == 0)
    saved["snapshot"]["platform"]["user_is_root"] = is_root
    machine.write("saved.json", json.dumps(saved))
    verdict = machine.json("check", "--replay", "saved.json", status=1)
    assert commands(verdict, "library-missing") == ["sudo " * (not is_root) + "apt install -y hipblas-dev"]


@pytest.mark.parametrize(
    ("torch", "toolkit", "said"),
    [
        ("2.16.0+cu132", "12.1.105", "torch 2.14.1+cu126, for which extensions must be built again"),
        ("2.16.0+cu126", "13.5.79", "whl/cu134 torch==2.16.0+cu134"),
        ("2.5.1+cu118", "12.2.140", "whl/cu121 torch==2.5.1+cu121"),
        ("2.16.0+cu132", "11.8.89", "whl/cu118 torch==2.7.1+cu118"),
    ],
)
def test_torch_keeps_its_release_or_the_fix_says_that_it_will_not(machine, torch, toolkit, said):
    machine.torch(torch, cuda=f"{torch[-3:-1]}.{torch[-1]}")
    cuda(machine, "usr/local/cuda", toolkit)
    assert said in machine.check().finding("toolkit-major-mismatch")


def test_a_torch_that_lists_its_own_builds_is_believed(machine):
    torch = machine.torch("2.30.0+cu150", cuda="15.0")
    table = 'PYTORCH_RELEASES_CODE_CC: dict = {\n    "14.2": {\n        "x86_64": {90},\n    },\n    "15.0": {},\n}\n'
    machine.write(torch / "cuda/__init__.py", table)
    cuda(machine, "usr/local/cuda", "14.4.1")
    assert "torch==2.30.0+cu142" in machine.check().finding("toolkit-major-mismatch")


def test_hints_that_keep_the_exact_toolkit_out_are_all_unset(machine):
    machine.torch("2.16.0", cuda="13.2")
    cuda(machine, "usr/local/cuda-13.2", "13.2.51")
    machine.env["CUDA_HOME"] = machine.env["CUDA_PATH"] = str(cuda(machine, "usr/local/cuda-13.0", "13.0.88"))
    assert commands(machine.check(), "toolkit-minor-mismatch") == ["unset CUDA_HOME", "unset CUDA_PATH"]


def test_a_pin_is_undone_with_the_install_and_nothing_is_fetched_for_it(machine):
    machine.torch("2.6.0", cuda="12.4")
    machine.env["CUDACXX"] = str(cuda(machine, "usr/local/cuda", "13.0.88") / "bin/nvcc")
    assert commands(machine.check(), "toolkit-major-mismatch")[:2] == ["unset CUDACXX", f"{HELPER} install cuda-12.4"]
    assert machine.check("--install").codes == ["toolkit-major-mismatch"]


def test_therocks_releases_have_their_own_packages(machine):
    debian(machine)
    machine.torch("2.16.0+rocm10.1", hip="7.16.1")
    lines = commands(machine.check(), "no-toolkit")
    assert lines[0].endswith("--index-url https://stable.repo.amd.com/rocm/whl-next/ 'rocm[devel]==10.1.*'")
    assert (lines[1], lines[-1]) == (f"{machine / 'venv/bin/rocm-sdk'} init", f"{SUDO}apt install -y amdrocm-core-sdk")


def test_a_torch_npu_beyond_our_table_names_its_cann(machine):
    machine.torch("2.14.0+cpu")
    machine.package("torch_npu", "2.14.0")
    machine.write(
        machine.site / "torch_npu-2.14.0.dist-info/METADATA", "## Install CANN\n\nInstall CANN 9.1.0 and more"
    )
    assert "CANN 9.1.0" in machine.check().finding("no-toolkit")
    cann(machine, "usr/local/Ascend/cann", "8.5.0")
    assert machine.check().codes == ["toolkit-unpaired"]


def test_under_uv_the_users_own_environment_is_named_with_the_build_requirements(machine):
    machine.torch("2.6.0+cpu", site=machine.python(".venv"))
    machine.python("cache/builds-v0/.tmpabc")
    machine.env["VIRTUAL_ENV"] = str(machine / "cache/builds-v0/.tmpabc")
    machine.write("pyproject.toml", "[build-system]\nrequires = [\n  'a[b]>=1', # [not] 'this'\n  \"torch>=2\",\n]\n")
    verdict = machine.check("--need=torch")
    start = f"uv pip install --python {machine / '.venv/bin/python'}"
    assert verdict.codes == ["torch-isolated"]
    # Without a build-backend, frontends use setuptools.
    requirements = "'a[b]>=1' 'setuptools>=70.1'"
    assert commands(verdict, "torch-isolated") == [f"{start} {requirements}", f"{start} --no-build-isolation ."]
    assert machine.check("--need=torch", "--allow=torch-isolated").codes == ["torch-isolated", "torch-missing"]


@pytest.mark.parametrize("name", ["accel-toolchain", "Accel_Toolchain>=0.1", "accel.toolchain[release]"])
def test_no_fix_asks_an_index_for_this_package(machine, name):
    machine.torch("2.6.0+cpu", site=machine.python(".venv"))
    machine.python("cache/builds-v0/.tmpabc")
    machine.env["VIRTUAL_ENV"] = str(machine / "cache/builds-v0/.tmpabc")
    machine.write("pyproject.toml", f"[build-system]\nrequires = ['{name}', 'other']\n")
    [install, _] = commands(machine.check("--need=torch"), "torch-isolated")
    assert install.endswith("python other 'setuptools>=70.1'")
