"""From a git URL to real variant wheels."""

import hashlib
import json
import os
import re
import shutil
import sys
import zipfile

import pytest
from support.binaries import small_wheel
from support.installing import network_settings
from support.lab import CACHE, container_environment, installed
from support.machine import CHECKOUT, GIT, HELPER, run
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
    env["SOURCE_DATE_EPOCH"] = "1700000000"
    first = build(env, tmp_path / "work", "setuptools", (python, "-m", "pip")).read_bytes()
    shutil.rmtree(tmp_path / "work")
    wheel = build(env, tmp_path / "work", "setuptools", (python, "-m", "pip"))
    assert hashlib.sha256(wheel.read_bytes()).digest() == hashlib.sha256(first).digest()
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert "Requires-Dist: torch==2.11.*\n" in next(tmp_path.glob("site/fastops-*/METADATA")).read_text()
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


def example_that_requires(folder, tmp_path, *requirements):
    """These, and this package by its URL."""
    [wheel] = (folder / "dist").glob("accel_toolchain-*")
    source = shutil.copytree(CHECKOUT / "examples/wheel", tmp_path / "source")
    project = source / "pyproject.toml"
    added = "".join(f'"{each}", ' for each in (f"accel-toolchain @ {wheel.as_uri()}", *requirements))
    project.write_text(project.read_text().replace("requires = [", f"requires = [{added}"))
    return source


def test_an_isolated_build_follows_the_torch_outside(env, tmp_path, folder):
    pip = [installed("torch-cpu", "bin/python"), "-m", "pip", "wheel", "--no-deps", "-v", "-w", tmp_path]
    done = run([*pip, example_that_requires(folder, tmp_path)], env={**os.environ, **env})
    assert b'torch_version = "2.14.1' in zipfile.ZipFile(next(tmp_path.glob("saxpy-*"))).read("saxpy/_version.py")
    assert done.text.count("[torch-cpu-only]") == 1


def test_pip_takes_the_providers_sdist_by_name(env, tmp_path, folder):
    source = example_that_requires(folder, tmp_path)
    project = source / "pyproject.toml"
    project.write_text(project.read_text().replace('name = "saxpy"', 'name = "accel_test_saxpy"'))
    env = {**os.environ, **env, "ACCEL_BACKEND": "cpu"}
    run([installed("uv", "bin/uv"), "build", "--sdist", source], env=env)
    install = [
        "pip",
        "install",
        "--no-cache-dir",
        "--target",
        tmp_path / "site",
        "-f",
        source / "dist",
        "accel_test_saxpy",
    ]
    refusal = run(install, env={**env, "ACCEL_BACKEND": "musa"}, status=1).text
    assert ("[no-toolkit]" in refusal, "Traceback" in refusal) == (True, False)
    run(install, env=env)
    assert (tmp_path / "site/accel_test_saxpy-1.2.0.dist-info").is_dir()


def test_an_isolated_build_takes_the_toolkit_that_it_requires(env, tmp_path, folder):
    env = {**os.environ, **env, "PATH": "/usr/bin:/bin", "CUDA_HOME": "", "ACCEL_BACKEND": "cuda", "ACCEL_ARCH": "8.0"}
    source = example_that_requires(folder, tmp_path, "cuda-toolkit[nvcc,cccl,crt,cudart,nvvm]==13.2.*")
    run([sys.executable, "-m", "venv", tmp_path / "venv"])
    run([tmp_path / "venv/bin/pip", "install", "--no-cache-dir", source], env=env)

    code = "import saxpy; print(saxpy.__version__); print(open('/proc/self/maps').read())"
    version, *mappings = run([tmp_path / "venv/bin/python", "-c", code], env=env).stdout.splitlines()
    assert version == "1.2.0+cu132"
    (runtime,) = {line.split()[-1] for line in mappings if "libcudart" in line}
    assert runtime.startswith(f"{tmp_path}/venv/")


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


def lent(folder, tmp_path):
    """A folder for PYTHONPATH, through which another Python gets the build requirements."""
    run(
        [
            folder / "venv/bin/pip",
            "install",
            "--target",
            tmp_path / "lent",
            "scikit-build-core>=1.0",
            *(folder / "dist").glob("accel_toolchain-*"),
        ]
    )
    return str(tmp_path / "lent")


def test_one_stable_abi_wheel_loads_on_two_torches(env, tmp_path, folder):
    env.update(PYTHONPATH=lent(folder, tmp_path), PATH=f"{installed('cmake-newest', 'bin')}:{env['PATH']}")
    wheel = build(env, tmp_path, "stable-abi", (installed("torch-cpu", "bin/python"), "-m", "pip"))
    assert wheel.name.startswith("steady-1.0.0-cp39-abi3-")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert "Requires-Dist: torch>=2.10\n" in (tmp_path / "site/steady-1.0.0.dist-info/METADATA").read_text()
    env["PYTHONPATH"] = str(tmp_path / "site")
    for torch in ("torch-pip", "torch-newest"):
        python = installed(torch, "bin/python")
        assert (
            run(
                [python, "-c", "import steady, torch; print(steady.blank_like(torch.ones(2)).tolist())"], env=env
            ).stdout
            == "[0.0, 0.0]\n"
        )
        run(["accel-toolchain", "verify", wheel, "--python", python], env=env)
    run(["accel-toolchain", "verify", wheel, "--python", installed("torch-cuda12", "bin/python")], env=env, status=1)


def test_shipping_a_wheel_without_torch(env, tmp_path):
    """It is built twice alike, repaired, made a variant, and installed with the runtime that it asks for."""
    env.update(ACCEL_BACKEND="cuda", ACCEL_TORCH="none", ACCEL_ARCH="8.0;9.0+PTX", SOURCE_DATE_EPOCH="1700000000")
    wheel, again = (build(env, tmp_path / name) for name in ("one", "another"))
    assert wheel.read_bytes() == again.read_bytes()

    tools = {**env, "PATH": f"{installed('shipping', 'bin')}:{env['PATH']}"}
    run(["auditwheel", "repair", "--exclude", "libcudart.so.*", "-w", tmp_path / "repaired", wheel], env=tools)
    [repaired] = (tmp_path / "repaired").iterdir()
    run([sys.executable, "-m", "venv", tmp_path / "venv"])
    run([tmp_path / "venv/bin/pip", "install", repaired])
    code = "import saxpy; print(*{line.split()[-1] for line in open('/proc/self/maps') if 'libcudart' in line})"
    assert run([tmp_path / "venv/bin/python", "-c", code], env=env).stdout.startswith(f"{tmp_path}/venv/")
    assert "(its record)" in run(["accel-toolchain", "verify", repaired, "--python", tmp_path / "venv"], env=env).stdout

    properties = run(["accel-toolchain", "variant", "--properties"], env=env).stdout.splitlines()
    (tmp_path / "pyproject.toml").write_text(
        '[variant.default-priorities]\nnamespace = ["nvidia"]\n'
        '[variant.providers.nvidia]\nrequires = ["nvidia-variant-provider"]\n'
    )
    options = [word for each in properties for word in ("-p", each)]
    run(
        [
            "variantlib",
            "make-variant",
            "-f",
            wheel,
            "-o",
            tmp_path,
            "--variant-label",
            "cu130",
            "--skip-plugin-validation",
            *options,
        ],
        cwd=tmp_path,
        env=tools,
    )
    [variant] = tmp_path.glob("*-cu130.whl")
    held = json.loads(zipfile.ZipFile(variant).read("saxpy-1.2.0+cu130.dist-info/variant.json"))["variants"]["cu130"]
    assert held == {"nvidia": {"cuda_version_lower_bound": ["13.0"], "sm_arch": ["80_real", "90_real", "90_virtual"]}}
    run(["accel-toolchain", "verify", variant, "--python", tmp_path / "venv"], env=env)


@pytest.mark.parametrize(("backend", "variant"), [("auto", "+cu130"), ("cpu", "+cpu")])
def test_the_tutorial(tmp_path, folder, backend, variant):
    """A block is a file where the sentence before it starts with a file's name, and commands otherwise."""
    script = ""
    text = (CHECKOUT / "docs/tutorial.md").read_text()
    for name, block in re.findall(r"(?:^`(\S+)` .*\n\n)?^```\w+\n((?s:.*?))^```", text, re.M):
        script += f"mkdir -p $(dirname {name}); cat >{name} <<'END'\n{block}END\n" if name else block
    # pip takes the wheel that it has made of the checkout, in place of compiling that again.
    [wheel] = (folder / "dist").glob("accel_toolchain-*")
    env = {**network_settings(), **container_environment(tmp_path), "CHECKOUT": str(wheel), "ACCEL_BACKEND": backend}
    del env["ACCEL_HELPER"]
    (tmp_path / "empty").mkdir()
    done = run(["bash", "-ec", script], env=env, cwd=tmp_path / "empty")
    assert done.stdout.splitlines()[-1] == f"0.1.0{variant}"
    assert [file.name.split("-")[1] for file in tmp_path.glob("empty/dist/*")] == [f"0.1.0{variant}"]


@pytest.mark.parametrize(
    ("built", "driver", "device", "runs"),
    [
        ("8.0", "13.0", "8.6", True),
        ("8.0", "12.9", "8.6", False),
        ("8.0", "13.2", "9.0", False),
        ("8.0;8.7", "13.2", "8.9", True),
        ("9.0;8.7", "13.2", "8.9", False),
        ("9.0;12.0a", "13.2", "12.1", False),
    ],
)
def test_uv_takes_a_variant_only_where_it_runs(tmp_path, built, driver, device, runs):
    env = {**network_settings(), **container_environment(tmp_path), "UV_CACHE_DIR": str(CACHE / "uv-cache")}
    choice = ["--torch=none", "--toolkit", installed("cuda132"), "--arch", built]
    properties = run([HELPER, "variant", "--properties", *choice], env=env).stdout.splitlines()
    (tmp_path / "pyproject.toml").write_text(
        '[variant.default-priorities]\nnamespace = ["nvidia"]\n[variant.providers.nvidia]\n'
        'requires = ["nvidia-variant-provider"]\nplugin-api = "nvidia_variant_provider.plugin:NvidiaVariantPlugin"\n'
    )
    wheel = small_wheel(tmp_path, "accel_test_plain", "1", {"plain.py": ""})
    (tmp_path / "links").mkdir()
    variantlib = installed("shipping", "bin/variantlib")
    options = ["--variant-label=gpu", "--skip-plugin-validation", *(f"--property={each}" for each in properties)]
    run([variantlib, "make-variant", "-f", wheel, "-o", "links", *options], cwd=tmp_path)
    run([variantlib, "generate-index-json", "-d", "links"], cwd=tmp_path)
    shutil.copy(wheel, tmp_path / "links")

    env.update(NV_VARIANT_PROVIDER_FORCE_CUDA_DRIVER_VERSION=driver, NV_VARIANT_PROVIDER_FORCE_SM_ARCH=device)
    install = [
        "install",
        "--preview-features=wheel-variants",
        "--target=site",
        "--find-links=links",
        "accel_test_plain==1",
    ]
    run([installed("uv", "bin/uv"), "pip", *install, "--python", sys.executable], env=env, cwd=tmp_path)
    assert (tmp_path / "site/accel_test_plain-1.dist-info/variant.json").exists() == runs
