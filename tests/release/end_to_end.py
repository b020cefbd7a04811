"""From one source to an index, and to the right wheel in each user's environment. The machine has no CUDA."""

import json
import re
import shutil
import tarfile
import urllib.request
import zipfile
from urllib.parse import urljoin

import pytest
from support.distribution import install_for_releasing, serving
from support.installing import WITHOUT_USR_LOCAL, network_settings
from support.lab import installed
from support.machine import CHECKOUT, run

# The users' environments, by the folder of the index that is theirs.
USERS = {"torch2.5-cu124": ("torch-cuda12", "cu124torch2.5"), "torch2.11-cu130": ("torch-pip", "cu130torch2.11")}


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    return install_for_releasing(tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="module")
def shell(command):
    path = f"{command.parent}:{installed('micromamba', 'bin')}:/usr/bin:/bin"
    env = {**network_settings(), "HOME": str(command.parents[2]), "PATH": path}

    def run_there(*words, status=0, **variables):
        variables = {**env, **{name: str(value) for name, value in variables.items()}}
        return run([*WITHOUT_USR_LOCAL, *words], env=variables, cwd=env["HOME"], status=status, timeout=3600)

    return run_there


def release(shell, source, torches):
    done = shell(
        "accel-toolchain", "release", source, "--torch", torches, "--pythons=3.11", "--supported-arch=8.0", "--json"
    )
    cells = json.loads(done.stdout)["cells"]
    print(*(f"{cell['wheel']}: {cell['seconds']} s" for cell in cells), sep="\n")
    return cells


@pytest.fixture(scope="module")
def index(shell, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fastops")
    source = shutil.copytree(CHECKOUT / "examples/setuptools", folder / "source")
    with serving(folder / "site") as url:
        start = source / "fastops/__init__.py"
        start.write_text(start.read_text().replace("guard()", f"guard(index={url!r})"))
        release(shell, source, "2.5+cu124,2.11+cu130")
        shell("accel-toolchain", "index", source / "dist", "--out", folder / "site")
        yield url


def users_environment(name, folder):
    """Installers replace a file rather than write into it, so hard links keep the original safe."""
    run(["cp", "-al", installed(name), folder])
    return folder / "bin/python"


def imported_version(shell, python):
    return shell(python, "-c", "import fastops; print(fastops._C.version)").stdout.strip()


@pytest.mark.parametrize("installer", ["pip", "uv", "pick"])
@pytest.mark.parametrize("folder", USERS)
def test_each_user_gets_their_wheel_and_keeps_their_torch(shell, index, tmp_path, folder, installer):
    environment, label = USERS[folder]
    python = users_environment(environment, tmp_path / "venv")
    torch = list(tmp_path.glob("venv/lib/*/site-packages/torch-*"))
    line = ["install", f"fastops==0.3.0+{label}", "--extra-index-url", f"{index}/{folder}/"]
    commands = {"pip": [python, "-m", "pip", *line], "uv": ["uv", "pip", *line]}
    shell(
        *commands.get(installer, ["accel-toolchain", "pick", "fastops", "--from", index, "--run"]),
        VIRTUAL_ENV=tmp_path / "venv",
    )
    assert imported_version(shell, python) == f"0.3.0+{label}"
    assert list(tmp_path.glob("venv/lib/*/site-packages/torch-*")) == torch


def test_the_wrong_wheel_says_so_and_its_cure_cures(shell, index, tmp_path):
    python = users_environment("torch-pip", tmp_path / "venv")
    shell(python, "-m", "pip", "install", "--no-deps", "--index-url", f"{index}/torch2.5-cu124/", "fastops")
    sentence, cure = shell(python, "-c", "import fastops", status=1).stderr.splitlines()[-2:]
    assert "was built for torch 2.5 on CUDA 12.4, but this is torch 2.11 on CUDA 13.0" in sentence
    shell("sh", "-c", cure)
    assert imported_version(shell, python) == "0.3.0+cu130torch2.11"


def unpacked_sdist(name, version, folder):
    page = f"https://pypi.org/simple/{name}/"
    with urllib.request.urlopen(page) as answer:
        link = re.search(rf'href="([^"#]*-{version}\.tar\.gz)', answer.read().decode())[1]
    with urllib.request.urlopen(urljoin(page, link)) as answer, tarfile.open(fileobj=answer, mode="r|gz") as sdist:
        sdist.extractall(folder, filter="data")
    return next(folder.iterdir())


# A result, and an exception that crosses from the extension into torch and Python.
CUMSUM = """import torch, torch_discounted_cumsum as t, torch_discounted_cumsum_cpu as c
print(t.discounted_cumsum_right(torch.ones(1, 2), 0.5).tolist())
try: c.discounted_cumsum_right_cpu(torch.ones(2), torch.ones(1))
except RuntimeError: print("raised")"""


@pytest.mark.parametrize(("torch", "environment"), [("2.5+cu124", "torch-cuda12"), ("2.11+cu130", "torch-pip")])
def test_a_project_that_does_not_know_of_us_computes(shell, tmp_path, torch, environment):
    source = unpacked_sdist("torch-discounted-cumsum", "1.1.0", tmp_path / "source")
    release(shell, source, torch)
    python = users_environment(environment, tmp_path / "venv")
    # It imports a part of torch that needs setuptools, which torch 2.5 does not require under this Python.
    shell(python, "-m", "pip", "uninstall", "--yes", "setuptools")
    shell("accel-toolchain", "pick", "torch-discounted-cumsum", "--from", source / "dist", "--run", "--python", python)
    assert shell(python, "-c", CUMSUM).stdout == "[[1.5, 1.0]]\nraised\n"


def test_one_with_dependencies_of_its_own(shell, tmp_path):
    [cell] = release(shell, unpacked_sdist("torch-linear-assignment", "0.0.6", tmp_path), "2.16+cu132")
    assert cell["wheel"].split("-")[1] == "0.0.6+cu132torch2.16"


@pytest.mark.parametrize(("name", "version"), [("torchlpc", "0.7.2"), ("warp-rnnt", "0.7.0")])
def test_one_that_builds_kernels_only_where_it_sees_a_gpu(shell, tmp_path, name, version):
    """Otherwise the first leaves them out, and the second stops."""
    source = unpacked_sdist(name, version, tmp_path)
    [cell] = release(shell, source, "2.11+cu130")
    with zipfile.ZipFile(source / "dist" / cell["wheel"]) as wheel:
        [library] = [name for name in wheel.namelist() if "/_C." in name]
        assert b".nv_fatbin" in wheel.read(library)


def test_one_stable_abi_wheel_serves_a_later_torch(shell, tmp_path):
    source = shutil.copytree(CHECKOUT / "examples/stable-abi", tmp_path / "source")
    [cell] = release(shell, source, "2.11+cu130,2.14+cu130")
    assert (cell["torch"], cell["wheel"].split("-")[1:4]) == ("2.11.0", ["1.0.0+cu130", "cp39", "abi3"])
    python = users_environment("torch-newest", tmp_path / "venv")
    shell("accel-toolchain", "pick", "steady", "--from", source / "dist", "--run", "--python", python)
    shell(python, "-c", "import steady, torch; steady.blank_like(torch.ones(2))")
