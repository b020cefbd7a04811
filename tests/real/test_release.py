"""Our own wheel, and releases made with it that need no torch. tests/release/run has those with torch."""

import json
import os
import shutil
import signal
import subprocess
import zipfile

import pytest
from support.distribution import install_for_releasing
from support.installing import network_settings
from support.lab import CACHE, environment_over, installed
from support.machine import CHECKOUT, CPU, GIT, run

# It knows nothing of us, uses a newer C++ library than manylinux has, and leaves a path of this machine behind.
SETUP = """import sys, setuptools
assert sys.version_info[:2] != (3, 9), "this project fails here"
module = setuptools.Extension("plain._C", ["m.cpp"], runtime_library_dirs=["/home/builder"])
setuptools.setup(name="plain", version="1.0", packages=["plain"], ext_modules=[module])
"""
MODULE = """#include <Python.h>
#include <filesystem>
#include <sstream>
#include <thread>
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "_C"};
PyMODINIT_FUNC PyInit__C() {
  std::ostringstream text;
  std::thread([&] { text << std::filesystem::exists("/") << 1.5; }).join();
  return text.str() == "11.5" ? PyModule_Create(&module) : nullptr;
}
"""


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    return install_for_releasing(tmp_path_factory.mktemp("release"))


@pytest.fixture
def env(env, command):
    del env["ACCEL_HELPER"]
    pythons = [installed(name, "bin") for name in ("micromamba", "python-oldest", "torch-cpu")]
    return {
        **network_settings(),
        **env,
        "PATH": ":".join(map(str, [env["PATH"], *pythons])),
        "ACCEL_STORE": str(command.parents[2] / "store"),
        "MAMBA_ROOT_PREFIX": str(CACHE / "mamba"),
        "CONDA_PKGS_DIRS": str(CACHE / "mamba/pkgs"),
        "UV_PYTHON_DOWNLOADS": "never",
    }


def test_our_wheel_needs_no_compiler_and_runs_on_glibc_2_28(command, tmp_path):
    [wheel] = command.parents[2].glob("accel_toolchain-*.whl")
    assert wheel.name.endswith(f"-py3-none-manylinux_2_28_{CPU}.whl")
    run([installed("python-oldest", "bin/python"), "-m", "venv", tmp_path / "clean"])
    bare = {"PATH": str(tmp_path / "clean/bin"), "HOME": str(tmp_path)}
    run(["pip", "install", "--no-index", wheel], env=bare)
    run(["accel-toolchain", "verify", "--ship", wheel], env=bare)
    assert (
        run(["python", "-c", "import accel_toolchain as at; print(at.variant(backend='cpu'))"], env=bare).stdout
        == "+cpu\n"
    )
    assert "pip install" in run(["accel-toolchain", "index", wheel, "--out", tmp_path], env=bare, status=1).stderr

    [loader] = installed("gcc-manylinux").glob("*/sysroot/lib64/ld-2.28.so")
    old_system = [loader, "--inhibit-cache", "--library-path", loader.parent]
    assert (
        run([*old_system, tmp_path / "clean/bin/accel-toolchain", "variant", "--backend=cpu"], env=bare).stdout
        == "+cpu\n"
    )


@pytest.fixture
def plain(tmp_path):
    (tmp_path / "plain/plain").mkdir(parents=True)
    for name, text in {"setup.py": SETUP, "m.cpp": MODULE, "plain/__init__.py": "from . import _C\n"}.items():
        (tmp_path / "plain" / name).write_text(text)
    return tmp_path / "plain"


def release(command, env, project, *options, status=0):
    done = run([command, "release", "--json", *options], cwd=project, env=env, status=status)
    return json.loads(done.stdout)["cells"]


def test_it_goes_on_after_a_failed_cell_and_resumes(command, env, plain):
    options = ["--backend=cpu", "--pythons=3.9,3.11,3.13"]
    failed, *built = release(command, env, plain, *options, status=1)
    assert "this project fails here" in failed["cause"]
    assert [cell["wheel"].split("-")[1:3] for cell in built] == [["1.0+cpu", "cp311"], ["1.0+cpu", "cp313"]]
    for cell in built:
        report = run([installed("shipping", "bin/auditwheel"), "show", plain / "dist" / cell["wheel"]]).stdout
        assert int(report.partition('"manylinux_2_')[2].partition("_")[0]) <= 28
    assert sorted(file.name for file in plain.iterdir()) == ["dist", "m.cpp", "plain", "setup.py"]
    assert [file for file in plain.glob("dist/.release/*") if file.is_dir()] == []

    (plain / "dist" / built[1]["wheel"]).write_bytes(b"cut")
    table = run([command, "release", *options], cwd=plain, env=env, status=1).stdout
    assert [row.split()[1] for row in table.splitlines()] == ["result", "failed", "kept", "built"]
    (plain / "plain/__init__.py").write_text("raise ImportError('only the import shows this')\n")
    [changed] = release(command, env, plain, *options, "--only=cpu-py3.11", status=1)
    assert "only the import shows this" in changed["cause"]


def test_a_project_in_a_repository_whose_wheel_turns_out_to_serve_later_pythons(command, env, plain):
    """It takes its version from git and a header from beside its folder, and an ignored leftover would break it."""
    top = plain.parent / "repository"
    project = shutil.copytree(plain, top / "bindings")
    (top / "shared.h").write_text("#define Py_LIMITED_API 0x030b0000\n")
    (project / "m.cpp").write_text('#include "../shared.h"\n' + MODULE)
    (project / "setup.py").write_text(
        "import subprocess, setuptools\n"
        'tag = subprocess.check_output(["git", "describe", "--tags"], text=True).strip()\n'
        'module = setuptools.Extension("plain._C", ["m.cpp"], py_limited_api=True)\n'
        'options = {"bdist_wheel": {"py_limited_api": "cp" + "311"}}\n'
        'setuptools.setup(name="plain", version=tag, packages=["plain"], ext_modules=[module], options=options)\n'
    )
    (top / ".gitignore").write_text("setup.cfg\n")
    (project / "setup.cfg").write_text("left over, and no valid file")
    for step in (["init"], ["add", "."], ["commit", "-m", "All"], ["tag", "2.5"]):
        run([*GIT, "-C", top, *step])
    first, second = release(command, env, project, "--backend=cpu", "--pythons=3.11,3.13")
    assert first["wheel"].startswith("plain-2.5+cpu-cp311-abi3-")
    assert (second["status"], second["wheel"]) == ("covered", first["wheel"])


def test_a_signal_leaves_no_environment(command, env, plain):
    words = [command, "release", "--backend=cpu", "--pythons=3.11"]
    with subprocess.Popen(words, cwd=plain, env=env, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "building" in line)
        assert "another release is writing" in run(words, cwd=plain, env=env, status=1).stderr
        os.kill(process.pid, signal.SIGTERM)
    assert (process.returncode, (plain / "dist/.release/work").exists()) == (128 + signal.SIGTERM, False)


def test_a_wheel_with_cublas_and_the_driver_loads_from_its_requirements(command, env, tmp_path):
    source = shutil.copytree(CHECKOUT / "examples/wheel", tmp_path / "saxpy")
    with (source / "CMakeLists.txt").open("a") as file:
        file.write("find_package(CUDAToolkit)\ntarget_link_libraries(saxpy PRIVATE CUDA::cublas CUDA::cuda_driver)\n")
    with (source / "version.cpp").open("a") as file:
        file.write(
            'extern "C" int cublasDestroy_v2(void*), cuInit(int);\n'
            "int f() { return cublasDestroy_v2(0) + cuInit(0); }\n"
        )
    [cell] = release(command, env, source, "--pythons=3.11,3.13", "--only=cu130-py3.11", "--arch=8.0")
    wheel = zipfile.ZipFile(source / "dist" / cell["wheel"])
    text = wheel.read("saxpy-1.2.0+cu130.dist-info/METADATA").decode()
    assert all(f"Requires-Dist: {name}" in text for name in ("nvidia-cuda-runtime", "nvidia-cublas==13.*"))
    assert [name for name in wheel.namelist() if ".so" in name] == ["saxpy/libsaxpy.so"]


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_an_sdist_installs_by_name_for_the_torch_outside_the_isolation(command, env, tmp_path, installer):
    [ours] = command.parents[2].glob("accel_toolchain-*.whl")
    source = shutil.copytree(CHECKOUT / "examples/setuptools", tmp_path / "source")
    project = source / "pyproject.toml"
    project.write_text(
        project.read_text().replace("requires = [", f'requires = ["accel-toolchain @ {ours.as_uri()}", ')
    )
    # The example's own name may be someone's on PyPI.
    name = "accel_test_fastops==0.3.0"
    script = source / "setup.py"
    script.write_text(script.read_text().replace('name="fastops"', 'name="accel_test_fastops"'))
    python = environment_over("torch-pip", tmp_path / "venv") / "python"
    env.update(VIRTUAL_ENV=str(tmp_path / "venv"), ACCEL_ARCH="8.0", PATH=f"{python.parent}:{env['PATH']}")
    run([installed("uv", "bin/uv"), "build", "--sdist", source], env=env)
    program = [python, "-m", "pip"] if installer == "pip" else [installed("uv", "bin/uv"), "pip"]
    run([*program, "install", "--no-deps", "--no-cache-dir", "--find-links", source / "dist", name], env=env)
    code = "import fastops._version as v; print(v.torch_version, v.variant)"
    assert run([python, "-c", code], env=env).stdout == "2.11.0+cu130 +cu130\n"
