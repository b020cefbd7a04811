"""From a git URL to real variant wheels."""

import os
import shutil
import sys
import zipfile

import pytest
from support.lab import container_environment, installed
from support.machine import CHECKOUT, GIT, run
from support.projects import copy_checkout

LOAD = """import importlib.metadata, fastops
runtimes = {line.split()[-1] for line in open("/proc/self/maps") if "libcudart" in line}
print(importlib.metadata.version("fastops"), fastops.__version__, fastops._C.version, len(runtimes))"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds `venv`, a fresh environment with the project from a git URL, and `dist` with that wheel."""
    folder = tmp_path_factory.mktemp("wheels")
    git = [*GIT, "-C", copy_checkout(folder / "clone")]
    for step in (["init"], ["add", "."], ["commit", "-m", "The working tree"]):
        run([*git, *step])
    run([sys.executable, "-m", "venv", folder / "venv"])
    pip = folder / "venv/bin/pip"
    run([pip, "wheel", "-w", folder / "dist", f"git+{(folder / 'clone').as_uri()}"], cwd=folder)
    run([pip, "install", *(folder / "dist").glob("accel_toolchain-*"), "scikit-build-core>=1.0"])
    return folder


@pytest.fixture
def env(tmp_path, folder):
    env = container_environment(tmp_path)
    del env["ACCEL_HELPER"]
    return {**env, "PATH": f"{folder}/venv/bin:{env['PATH']}"}


def build(env, tmp_path, example="wheel", pip=("pip",)):
    source = shutil.copytree(CHECKOUT / "examples" / example, tmp_path / "source")
    run([*pip, "wheel", "--no-build-isolation", "--no-deps", "-w", tmp_path, source], env=env)
    return next(tmp_path.glob("*.whl"))


@pytest.mark.parametrize(
    ("backend", "architecture", "version"), [("rocm", "gfx90a", "1.2.0+rocm5.2"), ("cpu", "", "1.2.0+cpu")]
)
def test_without_torch(env, tmp_path, backend, architecture, version):
    wheel = build({**env, "ACCEL_BACKEND": backend, "ACCEL_ARCH": architecture}, tmp_path)
    assert wheel.name.split("-")[1] == version
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    code = "import saxpy; print(saxpy.__version__, saxpy.library.saxpy_version().decode())"
    assert (
        run(["python", "-c", code], env={**env, "PYTHONPATH": str(tmp_path / "site")}).stdout.split() == [version] * 2
    )


def test_a_cuda_wheel_is_accepted_by_its_torch_and_refused_by_another(env, tmp_path):
    env.update(
        ACCEL_PYTHON=str(installed("torch-cuda", "bin/python")),
        ACCEL_SEARCH_PATH=str(installed("cuda129")),
        ACCEL_ARCH="8.0;9.0",
    )
    wheel = build(env, tmp_path)
    assert wheel.name.startswith("saxpy-1.2.0+cu129-")
    assert "2.10.0" in run(["accel-toolchain", "verify", wheel], env=env).stdout
    refusal = run(
        ["accel-toolchain", "verify", wheel, "--python", installed("torch-cpu", "bin/python")], env=env, status=1
    )
    assert "[torch-backend-mismatch]" in refusal.stdout


def test_setuptools_with_pips_torch_and_cuda(env, tmp_path, folder):
    python = installed("torch-pip", "bin/python")
    env.update(PYTHONPATH=str(tmp_path / "site"), PATH="/usr/bin:/bin", CUDA_HOME="", ACCEL_ARCH="8.0")
    zipfile.ZipFile(next((folder / "dist").glob("accel_toolchain-*"))).extractall(tmp_path / "site")
    (tmp_path / "site/accel_toolchain/bin/accel-toolchain").chmod(0o755)
    zipfile.ZipFile(build(env, tmp_path, "setuptools", (python, "-m", "pip"))).extractall(tmp_path / "site")
    assert run([python, "-c", LOAD], env=env).stdout.split() == ["0.3.0+cu130"] * 3 + ["1"]
    run(
        [folder / "venv/bin/accel-toolchain", "verify", "fastops", "--python", python, "--import", "fastops._C"],
        env=env,
    )


def test_exec_builds_an_unmodified_extension(env, tmp_path):
    python = installed("torch-cuda", "bin/python")
    env.update(ACCEL_PYTHON=str(python), ACCEL_SEARCH_PATH=str(installed("cuda129")))
    source = tmp_path / "plain"
    source.mkdir()
    shutil.copy(CHECKOUT / "examples/setuptools/kernel.cu", source)
    (source / "host.cpp").write_text(
        '#include <cuda_runtime_api.h>\nextern "C" int headers() { return CUDART_VERSION; }\n'
    )
    (source / "setup.py").write_text(
        "from setuptools import setup\nfrom torch.utils.cpp_extension import BuildExtension, CUDAExtension\n"
        "setup(name='plain', ext_modules=[CUDAExtension('plain', ['host.cpp', 'kernel.cu'])], "
        "cmdclass={'build_ext': BuildExtension})"
    )
    install = [
        python,
        "-m",
        "pip",
        "install",
        "--no-build-isolation",
        "--no-deps",
        "--target",
        tmp_path / "site",
        source,
    ]
    run(["accel-toolchain", "exec", "--arch=8.0", "--", *install], env=env)
    code = "import ctypes, sys, torch; print(ctypes.CDLL(sys.argv[1]).headers())"
    assert run([python, "-c", code, next((tmp_path / "site").glob("plain.*.so"))], env=env).stdout == "12090\n"


def test_real_build_isolation_is_reported(env, tmp_path, folder):
    pip = [installed("torch-cpu", "bin/python"), "-m", "pip", "wheel", "--find-links", folder / "dist", "-w", tmp_path]
    source = shutil.copytree(CHECKOUT / "examples/wheel", tmp_path / "source")
    assert "[torch-isolated]" in run([*pip, source], env={**os.environ, **env}, status=1).text


def test_the_oldest_python(env, tmp_path, folder):
    python = installed("python-oldest", "bin/python")
    run(
        [
            python,
            "-m",
            "pip",
            "install",
            "--target",
            tmp_path / "site",
            *(folder / "dist").glob("accel_*"),
            "pytest",
            "setuptools",
        ]
    )
    test = "import accel_toolchain as at, accel_toolchain.metadata, accel_toolchain.setuptools, pytest\n"
    test += "@pytest.mark.accel('nvcc:13+')\ndef test_it():\n    assert at.check(backend='cpu').variant == '+cpu'\n"
    (tmp_path / "test_old.py").write_text(test)
    done = run([python, "-m", "pytest", "test_old.py"], env={**env, "PYTHONPATH": str(tmp_path / "site")}, cwd=tmp_path)
    assert "1 passed" in done.stdout
