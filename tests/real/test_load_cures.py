"""Each kind of fix that verify prints is pasted, with the real pip and PyPI, and then the package is imported."""

import ctypes.util
import json
import os
import shutil
import sys

import pytest
from support.binaries import extension, library
from support.installing import WITHOUT_USR_LOCAL, network_settings, pasted_remedies
from support.lab import installed
from support.machine import HELPER, run

RUNTIME = "nvidia/cuda_runtime/lib/libcudart.so.12"


class Shell:
    def __init__(self, folder, installer="pip"):
        self.folder = folder
        self.env = {**network_settings(), "HOME": str(folder), "PATH": f"{folder}/venv/bin:{folder}/bin:/usr/bin:/bin"}
        (folder / "bin").mkdir()
        if installer == "uv":
            (folder / "bin/uv").symlink_to(installed("uv", "bin/uv"))
            self.run(f"uv venv --python {sys.executable} venv")
        elif installer == "conda":
            shutil.copy(installed("micromamba", "bin/micromamba"), folder / "bin")
            self.env.update(CONDA_PKGS_DIRS=str(installed("micromamba").parent / "mamba/pkgs"))
            self.run("micromamba create -qy -p ./venv --override-channels -c conda-forge python=3.13")
        else:
            self.run(f"{sys.executable} -m venv venv")
        self.site = next(folder.glob("venv/lib/python3.??/site-packages"))

    def run(self, script, status=0):
        return run([*WITHOUT_USR_LOCAL, "sh", "-ec", script], env=self.env, cwd=self.folder, status=status)

    def needing(self, soname, *options, **fields):
        return extension(self.site, library(self.folder / "gone" / soname), *options, **fields)

    def cure(self, code, package="ops", use="import ops"):
        """Returns the commands that were pasted."""
        self.run(f"python -c '{use}'", status=1)
        answer = json.loads(self.run(f"{HELPER} verify --json {package}", status=None).stdout)
        commands = "\n".join(pasted_remedies(answer, code)[0])
        again = self.run(f"{{ {commands}\n}} >&2\npython -c '{use}'\n{HELPER} verify --json {package}")
        assert json.loads(again.stdout)["findings"] == []
        return commands


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_a_wheel_that_its_run_path_reaches(tmp_path, installer):
    shell = Shell(tmp_path, installer)
    shell.needing("libcudart.so.13", "-Wl,-rpath,$ORIGIN/../nvidia/cu13/lib")
    assert "LD_LIBRARY_PATH" not in shell.cure("library-missing")


def test_a_wheel_that_the_loader_must_be_shown(shell):
    shell.needing("libcudart.so.12")
    assert "nvidia-cuda-runtime-cu12" in shell.cure("library-missing")


def test_a_folder_that_has_it_already(shell):
    shell.run("pip install nvidia-cuda-runtime-cu12")
    shell.needing("libcudart.so.12")
    assert "pip" not in shell.cure("library-missing").replace(str(shell.folder), "")


def test_a_wheel_that_would_replace_anothers_files(shell):
    shell.run("pip install nvidia-cuda-runtime-cu12")
    shell.needing("libcudart.so.11.0")
    before = (shell.site / "nvidia/cuda_runtime/include/cuda.h").read_bytes()
    assert "--target" in shell.cure("library-missing")
    assert (shell.site / "nvidia/cuda_runtime/include/cuda.h").read_bytes() == before


def test_a_deleted_file_of_a_wheel_that_counts_as_satisfied(shell):
    shell.run("pip install nvidia-cuda-runtime-cu12")
    shell.needing("libcudart.so.12", "-Wl,-rpath,$ORIGIN/../nvidia/cuda_runtime/lib")
    (shell.site / RUNTIME).unlink()
    shell.cure("files-missing")


def test_a_requirement_that_is_not_installed(shell):
    shell.needing("libtbb.so.12", f"-Wl,-rpath,{shell.folder}/venv/lib", requires=["tbb"])
    assert shell.cure("library-missing").endswith("install tbb")


def test_a_conda_package(tmp_path):
    shell = Shell(tmp_path, "conda")
    shell.needing("libcudart.so.12", tag="py3-none-any")
    (shell.site / "ops-1.0.dist-info/INSTALLER").write_text("conda\n")
    assert shell.cure("library-missing").startswith("micromamba install")


@pytest.mark.skipif(os.geteuid() != 0, reason="it installs a Debian package")
def test_a_system_package(shell):
    if ctypes.util.find_library("smbios_c"):
        pytest.skip("this machine has the library")
    shell.needing("libsmbios_c.so.2")
    shell.env["DEBIAN_FRONTEND"] = "noninteractive"
    shell.env["PATH"] += ":/usr/sbin:/sbin"
    try:
        assert "libsmbios-c2" in shell.cure("library-missing")
    finally:
        run(["apt-get", "remove", "-y", "libsmbios-c2"])


def test_a_module_for_numpy_1(shell):
    shell.run("pip install --no-deps 'numpy>=2' bottleneck==1.3.7")
    shell.cure("numpy-mismatch", "bottleneck", "import bottleneck")
