"""The Python distribution, built from its sdist and installed as a user would: module, provider and plugin."""

import json
import shutil
import sys
import sysconfig
import tarfile
import zipfile

import pytest
from support.hardware import nvidia
from support.installing import simulated_conda
from support.machine import CHECKOUT, CPU, run
from support.projects import BUILD_PROGRAMS, copy_checkout
from support.toolkits import TORCH_LIBRARIES, cuda

MARKED = """import pytest
@pytest.mark.accel("cuda", "compute:8.0+")
def test_ampere(): pass
@pytest.mark.accel("cuda", "compute:9.0+")
def test_hopper(): pass
@pytest.mark.accel("cdua")
def test_mistyped(): pass
def test_plain(): pass
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("distribution")
    build = [
        sys.executable,
        "-m",
        "build",
        "--no-isolation",
        "-Ccmake.build-type=Debug",
        "-Ccmake.define.CMAKE_CXX_FLAGS_DEBUG=",
    ]
    run([*build, "-o", folder, copy_checkout(folder / "source")], cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture
def python(machine, wheel):
    """Runs the machine's interpreter, which has the wheel and can see pytest and the build backends."""
    executable = machine / "venv/bin/python"
    run([sys.executable, "-m", "pip", "--python", executable, "install", "--no-index", "--no-compile", wheel])
    machine.write(machine.site / "tools.pth", sysconfig.get_path("purelib") + "\n")
    return lambda *arguments, **options: machine.run(executable, *arguments, **options)


@pytest.fixture
def example(machine, python):
    machine.use_real(*BUILD_PROGRAMS, "git", "strip")
    return shutil.copytree(CHECKOUT / "examples/wheel", machine / "example")


def test_the_wheel_is_for_any_python_and_its_command_is_native(machine, wheel, python):
    assert wheel.name.endswith(f"-py3-none-linux_{CPU}.whl")
    assert "accel_toolchain/py.typed" in zipfile.ZipFile(wheel).namelist()
    assert (machine / "venv/bin/accel-toolchain").read_bytes().startswith(b"\x7fELF")
    assert machine.run("venv/bin/accel-toolchain", "variant").stdout == "+cpu\n"


def test_the_functions(machine, python):
    machine.torch("2.6.0", cuda="12.4", abi=True)
    root = cuda(machine, "sw/cuda", "12.4.131")
    nvidia(machine, ["8.0"])
    machine.package("ops", "1.0+cu118")
    # The calling interpreter counts, not the active environment.
    machine.env["VIRTUAL_ENV"] = str(machine.python("other").parents[2])
    code = """import accel_toolchain as at, json
options = dict(search_path=["/absent", "sw"], need=["torch"], allow="library-missing")
verdict = at.check(**options)
print(json.dumps([verdict.toolkit.root, verdict.torch.cxx11_abi, hash(verdict) != 0, at.variant(**options),
    at.package_version("1.0", style="colossalai", **options), at.package_name("ops", **options),
    at.environment(**options)["CUDA_HOME"], "-DGLIBCXX_USE_CXX11_ABI=1" in at.cmake_args(**options),
    at.devices()[0].architecture, bool(at.has("cuda", "flag:A", flag={"A": 1})), at.has("rocm").reason,
    at.verify("ops").findings[0].code, bool(at.verify("ops")), (at.cmake_dir() / "AccelInject.cmake").exists()]))"""
    done = python("-c", code)
    assert json.loads(done.stdout) == [
        *(str(root), True, True, "+cu124", "1.0+torch2.6cu12.4", "ops-cuda12x", str(root), True, "8.0", True),
        *("no rocm: no rocm device is visible", "toolkit-major-mismatch", False, True),
    ]
    assert "warning [library-missing]" in done.stderr


def test_one_exception_carries_the_findings(machine, python):
    machine.torch("2.6.0", cuda="12.4")
    code = """import accel_toolchain as at
assert not at.check()
for call in (at.variant, at.environment, at.cmake_args, lambda: at.package_version("1"),
             lambda: at.package_version("x"), lambda: at.check(backnd="cpu"), lambda: at.has("cdua")):
    try: call()
    except at.AccelError as error: print([finding.code for finding in error.findings] or str(error).split(";")[-1])"""
    lines = python("-c", code).stdout.splitlines()
    assert lines[:4] == ["['no-toolkit']"] * 4
    assert "PEP 440" in lines[4]
    assert lines[5:] == [" did you mean --backend?", " did you mean cuda?"]


def test_name_metadata_python_file_and_header_agree(machine, python, example):
    machine.torch("2.6.0+cpu", abi=True)
    with (example / "pyproject.toml").open("r+") as file:
        text = file.read().replace('version = "1.2.0"', 'version = "1.2.0"\nstyle = "colossalai"')
        file.seek(0)
        file.write(text)
    python("-m", "build", "--no-isolation", example)
    assert tarfile.is_tarfile(example / "dist/saxpy-1.2.0.tar.gz")
    [built] = (example / "dist").glob("saxpy-1.2.0+torch2.6cpu-py3-none-*.whl")
    zipfile.ZipFile(built).extractall(machine.site)
    code = "import importlib.metadata as m, saxpy as s\n"
    code += "print(m.version('saxpy'), s.__version__, s.library.saxpy_version().decode())"
    assert python("-c", code).stdout.split() == ["1.2.0+torch2.6cpu"] * 3
    for target in ("saxpy", built, machine.site / "saxpy/libsaxpy.so"):
        assert machine.json("verify", target)["record"]["flag.USE_FAST_MATH"] == "OFF"


def test_a_build_that_would_differ_from_its_name_stops(machine, python, example):
    cuda(machine, "usr/local/cuda", "12.4.131")
    done = python("-m", "build", "--no-isolation", "--wheel", "-Ccmake.define.ACCEL_BACKEND=cpu", example, status=1)
    assert "the wheel is named 1.2.0+cu124, but this configuration builds +cpu" in done.text


def test_the_provider_follows_setuptools_scm(machine, python, example):
    scm = '[tool.setuptools_scm]\n[[tool.dynamic-metadata]]\nprovider = "scikit_build_core.metadata.setuptools_scm"\n'
    project = (example / "pyproject.toml").read_text().replace('version = "1.2.0"\n', "")
    (example / "pyproject.toml").write_text(
        project.replace("[[tool.dynamic-metadata]]", scm + "[[tool.dynamic-metadata]]")
    )
    machine.env["SETUPTOOLS_SCM_PRETEND_VERSION"] = "2.0.dev3+gabc"
    python("-m", "build", "--no-isolation", "--wheel", example)
    assert [file.name.split("-")[1] for file in (example / "dist").iterdir()] == ["2.0.dev3+cpu.gabc"]


def test_a_setuptools_sdist_needs_no_toolkit_and_has_no_variant(machine, python):
    machine.torch("2.6.0", cuda="12.4")
    setup = "from accel_toolchain.setuptools import prepare\nimport setuptools\n"
    machine.write("ops/setup.py", setup + "setuptools.setup(name='ops', version=prepare('ops', '1.0').version)\n")
    python("-m", "build", "--no-isolation", "--sdist", "ops")
    assert [file.name for file in (machine / "ops/dist").iterdir()] == ["ops-1.0.tar.gz"]
    assert "no-toolkit" in python("-m", "build", "--no-isolation", "--wheel", "ops", status=1).text


def test_prepare_probes_once(machine, python):
    machine.torch("2.6.0", cuda="12.4")
    cuda(machine, "usr/local/cuda", "12.4.131", libraries=TORCH_LIBRARIES)
    nvidia(machine, ["8.0"])
    machine.accel("check")
    for_one_check = len(machine.started("nvcc")), len(machine.started("nvidia-smi"))
    (machine / "started").unlink()
    script = "from accel_toolchain.setuptools import prepare; print(prepare('ops', '1.0').version)"
    assert python("-c", script).stdout == "1.0+cu124\n"
    assert (len(machine.started("nvcc")), len(machine.started("nvidia-smi"))) == for_one_check != (0, 0)


def test_prepare_for_the_stable_abi_and_the_main_variant(machine, python):
    machine.torch("2.11.0", cuda="12.8")
    cuda(machine, "usr/local/cuda", "12.8.93", libraries=TORCH_LIBRARIES)
    script = "from accel_toolchain.setuptools import prepare\n"
    script += "build = prepare('ops', '1.0', stable_abi='2.10', main_variant='cu128', pin='torch')\n"
    script += "print(build.version, *build.install_requires, *dict(build.define_macros).values())"
    assert python("-c", script).stdout == "1.0 torch>=2.10 0x020a000000000000\n"


@pytest.mark.parametrize(("variable", "expected"), [("", "torch==2.11.*"), ("none", "")])
def test_the_variable_overrides_the_providers_pin(machine, python, variable, expected):
    machine.torch("2.11.0")
    machine.env["ACCEL_PIN"] = variable
    script = "from accel_toolchain.metadata import Provider\n"
    script += "print(*Provider().dynamic_metadata({'version': '1', 'pin': 'torch'}, {})['dependencies'])"
    assert python("-c", script).stdout.strip() == expected


def test_verify_all(machine, python):
    machine.torch("2.6.0+cu124", cuda="12.4")
    for name, version in (("fitting", "1.0+cu124"), ("other", "1.0+cu118")):
        machine.package(name, version)
    script = "import accel_toolchain as at; answer = at.verify_all('fitting', 'other')\n"
    script += "print(bool(answer), *map(bool, answer.targets))"
    assert python("-c", script).stdout == "False True False\n"


def test_the_plugin_skips_with_the_reason_and_probes_once(machine, python):
    nvidia(machine, ["8.0"])
    machine.write("test_marked.py", MARKED)
    text = python("-m", "pytest", "-rs", "--strict-markers", "test_marked.py", status=1).stdout
    assert "2 passed, 1 skipped, 1 error" in text
    [skip] = [line for line in text.splitlines() if line.startswith("SKIPPED")]
    assert skip.startswith("SKIPPED [1] test_marked.py")
    assert skip.endswith(": needs compute:9.0+, but cuda device 0 is 8.0")
    assert "did you mean cuda" in text
    assert len(machine.started("nvidia-smi")) == 1


def test_the_plugin_fails_under_require(machine, python):
    machine.write("test_marked.py", MARKED)
    machine.env["ACCEL_REQUIRE"] = "cuda"
    assert "1 passed, 3 errors" in python("-m", "pytest", "test_marked.py", status=1).stdout


def test_the_plugin_runs_nothing_for_collection_or_unmarked_tests(machine, python):
    machine.write("test_marked.py", MARKED)
    machine.env["ACCEL_HELPER"] = str(machine.program("broken", "echo no way >&2; exit 9"))
    python("-m", "pytest", "--collect-only", "test_marked.py")
    python("-m", "pytest", "-k", "plain", "test_marked.py")
    assert machine.started("broken") == []
    assert "no way" in python("-m", "pytest", "test_marked.py", status=1).stdout
    assert len(machine.started("broken")) == 1


def test_installing_on_the_way_shows_its_progress(machine, python):
    machine.torch("2.6.0", cuda="12.4")
    simulated_conda(machine)
    provider = "Provider().dynamic_metadata({'version': '1.0', 'install': True}, {})"
    done = python("-c", f"from accel_toolchain.metadata import Provider; print({provider})")
    assert (done.stdout, "NVIDIA's licence" in done.stderr) == ("{'version': '1.0+cu124'}\n", True)
    code = "import accel_toolchain.setuptools as s; print(s.prepare('p', '2.0', need='nvml', install=True).version)"
    assert python("-c", code).stdout == "2.0+cu124\n"
