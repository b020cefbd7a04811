"""Finding and reading torch, and the backend that follows from it."""

import sys

import pytest
from support.toolkits import cuda, rocm


def test_no_python_is_no_torch(machine):
    del machine.env["VIRTUAL_ENV"]
    verdict = machine.check()
    assert (verdict["torch"], verdict["variant"], verdict.codes) == (None, "+cpu", [])


def test_pythonpath_beats_site_packages(machine):
    machine.torch("2.1.0")
    machine.torch("2.2.0", site=machine / "extra")
    machine.env["PYTHONPATH"] = str(machine / "extra")
    assert machine.check()["torch"]["version"] == "2.2.0"


def test_a_torch_folder_in_the_working_directory_does_not_count(machine):
    machine.torch("2.1.0")
    machine.torch("9.9.0", site=machine.root)
    assert machine.check()["torch"]["version"] == "2.1.0"


def test_user_site(machine):
    config = machine / "venv/pyvenv.cfg"
    config.write_text(config.read_text().replace("packages = false", "packages = true"))
    machine.torch("2.3.0", site=machine / f"home/.local/lib/python3.{sys.version_info.minor}/site-packages")
    assert machine.check()["torch"]["version"] == "2.3.0"


def test_editable_install_by_path_file(machine):
    folder = machine.torch("2.4.0a0+git1", site=machine / "src")
    machine.write(machine.site / "torch.pth", f"{folder.parent}\n")
    assert machine.check()["torch"]["path"] == str(folder)


def test_editable_install_by_import_hook(machine):
    folder = machine.torch("2.4.0a0+git1", site=machine / "src")
    finder = f"""import sys, importlib.util as util
class Finder:
    def find_spec(name, path, target=None):
        return util.spec_from_file_location(name, {str(folder / "__init__.py")!r}) if name == "torch" else None
sys.meta_path.append(Finder)
print("a chatty start-up")
"""
    machine.write(machine.site / "hook.py", finder)
    machine.write(machine.site / "hook.pth", "import hook\n")
    assert machine.check()["torch"]["path"] == str(folder)


def test_what_an_uninstall_leaves_behind_is_no_torch(machine):
    machine.write(machine.site / "torch/lib/leftover")
    assert machine.check()["torch"] is None


@pytest.mark.parametrize("inside", ["", "/", "/share/cmake", "/share/cmake/Torch"])
def test_libtorch_by_any_of_its_folders(machine, inside):
    machine.write("libtorch/build-version", "2.7.0+cu126\r\n")
    machine.write("libtorch/share/cmake/Torch/TorchConfig.cmake", 'set(FLAGS "-D_GLIBCXX_USE_CXX11_ABI=1")')
    cuda(machine, "usr/local/cuda", "12.6.85")
    verdict = machine.check(f"--torch={machine / 'libtorch'}{inside}")
    assert (verdict["variant"], verdict["torch"]["cxx11_abi"]) == ("+cu126", True)


def test_rocm_libtorch_is_compared_by_release(machine):
    machine.write("libtorch/build-version", "2.14.0+rocm10.1\n")
    rocm(machine, "opt/rocm", "7.16.1", "10.1.0")
    verdict = machine.check("--torch", machine / "libtorch")
    assert (verdict["variant"], verdict.codes) == ("+rocm10.1", [])


@pytest.mark.parametrize("abi", [True, False, None])
def test_abi_comes_from_the_library(machine, abi):
    machine.torch("2.6.0", abi=abi)
    assert machine.check()["torch"]["cxx11_abi"] is abi


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no torch version"),
        ("__version__ = '2.6.0+cu124'\n", "neither cuda nor hip"),
        ("__version__ = '2.6.0'\ncuda = detect()\n", "detect()"),
        ("_\0_\0v\0", "not UTF-8"),
        ("#" * (5 << 20), "limit of 4 MiB"),
    ],
    ids=["empty", "cut short", "computed", "UTF-16", "huge"],
)
def test_an_unreadable_version_file_is_never_taken_for_cpu(machine, content, cause):
    machine.write(machine.torch("2.6.0") / "version.py", content)
    assert cause in machine.check().finding("torch-unreadable")


@pytest.mark.parametrize("script", ["exit 3", "echo hello", None])
def test_an_interpreter_that_does_not_answer(machine, script):
    python = machine.program("bad/python", script) if script else machine / "absent"
    assert str(python) in machine.check("--python", python).finding("torch-unreadable")


def test_xpu_is_not_cpu(machine):
    machine.torch("2.8.0+xpu", xpu="20250101")
    assert machine.check().codes == ["no-toolkit"]
    assert machine.value("variant", "--backend", "cpu") == "+cpu"


def test_a_pin_of_another_vendor(machine):
    machine.torch("2.6.0+cu124", cuda="12.4")
    root = rocm(machine, "opt/rocm", "6.2.1", "6.2.0")
    assert "whl/rocm6.2" in machine.check("--toolkit", root).finding("torch-backend-mismatch")


def test_cpu_torch_names_the_build_that_would_use_the_toolkit(machine):
    machine.torch("2.6.0+cpu")
    cuda(machine, "usr/local/cuda", "12.5.82")
    assert "whl/cu124" in machine.check().finding("torch-cpu-only")
    assert machine.check("--backend", "cpu").codes == []


def test_pips_isolation_hides_torch(machine):
    machine.torch("2.6.0+cpu")
    hide = "import sys\nsys.path[:] = [entry for entry in sys.path if 'site-packages' not in entry]\n"
    machine.env["PYTHONPATH"] = str(machine.write("pip-build-env-x/site/sitecustomize.py", hide).parent)
    assert "--no-build-isolation" in machine.check().finding("torch-isolated")
    assert "pip install 'setuptools>=70.1'" in machine.check().finding("torch-isolated")
    assert machine.check("--torch", "none").codes == []


def test_a_temporary_environment_swaps_torch(machine):
    machine.torch("2.6.0+cpu")
    machine.torch("2.9.0+cpu", site=machine.python("build-env-a1b2c3d4"))
    python = machine / "build-env-a1b2c3d4/bin/python"
    assert "torch 2.9.0+cpu, but torch 2.6.0+cpu" in machine.check("--python", python).finding("torch-isolated")
    machine.torch("2.9.0+cpu")
    assert machine.check("--python", python).codes == []


def test_a_users_own_build_environment_is_not_isolation(machine):
    machine.torch("2.6.0+cpu")
    machine.python("build-env-cuda")
    assert machine.check("--python", machine / "build-env-cuda").codes == []


@pytest.mark.parametrize(("requirement", "follows"), [("torch>=2.5", True), ("torch==2.9.*", False)])
def test_an_isolated_build_may_follow_only_a_torch_that_the_project_admits(machine, requirement, follows):
    outer = machine.torch("2.6.0+cpu")
    machine.torch("2.9.0+cpu", site=machine.python("build-env-a1b2c3d4"))
    machine.write("pyproject.toml", f"[build-system]\nrequires = ['{requirement}']\n")
    isolated = ["outer-torch", "--python", machine / "build-env-a1b2c3d4"]
    assert machine.json(*isolated)["path"] == (str(outer) if follows else None)
    assert machine.json(*isolated, "--allow=torch-isolated")["path"] is None
