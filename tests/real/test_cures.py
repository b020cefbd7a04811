"""Each fix, pasted as it is printed, ends its finding. Every situation here is made of real tools."""

import os
import shutil

import pytest
from support.installing import pasted_remedies
from support.lab import activated, installed
from support.machine import CHECKOUT, HELPER

NVCC_13 = ["nvidia-cuda-nvcc==13.0.88", "nvidia-cuda-crt==13.0.88"]


def torch_alone(shell):
    shell.use("torch-cuda12")


def newest_torch_alone(shell):
    shell.use_copy_of("torch-newest")


def a_toolkit_below_torchs_floor(shell):
    shell.use("torch-newest")
    shell.set(CUDA_HOME=installed("cuda121"))


def another_major(shell):
    shell.use("torch-cuda12")
    shell.set(CUDA_HOME=installed("cuda132"))


def another_major_pinned(shell):
    shell.use("torch-cuda12")
    shell.set(CUDACXX=installed("cuda132", "bin/nvcc"))


def another_minor(shell):
    shell.use("torch-cuda12")
    shell.set(CUDA_HOME=installed("cuda129"))


def a_hint_before_the_exact_one(shell):
    shell.use("torch-newest")
    shell.set(
        CUDA_HOME=next(installed("torch-pip").glob("lib/*/*/nvidia/cu13")), ACCEL_SEARCH_PATH=installed("cuda132")
    )


def no_cccl(shell):
    shell.use_new(*NVCC_13, "nvidia-cuda-runtime==13.0.*", "nvidia-nvvm==13.0.*")


def a_newer_nvvm(shell):
    shell.use_new(*NVCC_13, "nvidia-cuda-runtime==13.0.*", "nvidia-cuda-cccl==13.0.*", "nvidia-nvvm==13.2.*")


def a_newer_runtime(shell):
    shell.use_new(*NVCC_13, "nvidia-cuda-runtime==13.2.*", "nvidia-cuda-cccl==13.0.*", "nvidia-nvvm==13.0.*")


def no_nvrtc_in_conda(shell):
    shell.set(CUDA_HOME=shell.conda("cuda-nvcc-impl=12.4"), ACCEL_NEED="nvrtc")


def no_stubs_in_wheels(shell):
    shell.use("torch-pip")
    shell.set(ACCEL_NEED="nvml,cuda")


def a_gcc_that_is_too_new(shell):
    folder = shell.folder / "bin"
    folder.mkdir()
    (folder / "g++").symlink_to(installed("gcc-newest", "bin/x86_64-conda-linux-gnu-g++"))
    for name in ("unshare", "sh", "bash", "mount"):
        (folder / name).symlink_to(shutil.which(name))
    shell.set(CUDA_HOME=shell.conda("cuda-nvcc-impl=12.4"), PATH=f"{installed('micromamba', 'bin')}:{folder}")


def an_old_libstdcxx(shell):
    prefix = shell.conda("python=3.10", "libstdcxx-ng=11.2")
    torch = next(installed("torch-pip").glob("lib/*/site-packages"))
    shell.set(CONDA_PREFIX=prefix, PYTHONPATH=torch)


def an_old_sysroot(shell):
    shell.use("torch-pip")
    shell.set(CXX=shell.conda("gxx_impl_linux-64=12", "sysroot_linux-64=2.17") / "bin/x86_64-conda-linux-gnu-g++")


def a_stale_hint(shell):
    shell.use("torch-pip")
    shell.set(CUDA_HOME=shell.folder / "gone")


def a_hint_with_bin(shell):
    shell.set(CUDA_HOME=installed("cuda129", "bin"))


def cuda_and_rocm(shell):
    shell.set(CUDA_HOME=installed("cuda129"), ACCEL_BACKEND="")


def a_cpu_torch(shell):
    shell.set(ACCEL_PYTHON=installed("torch-cpu", "bin/python"), CUDA_HOME=installed("cuda129"), ACCEL_BACKEND="")


def a_cpu_torch_for_a_cuda_build(shell):
    shell.set(ACCEL_PYTHON=installed("torch-cpu", "bin/python"), CUDA_HOME=installed("cuda129"))


def no_torch(shell):
    shell.use_new()
    # Without its gigabytes of dependencies, which the finding is not about.
    shell.set(ACCEL_STYLE="colossalai", PIP_NO_DEPS=1)
    [site] = shell.folder.glob("venv/lib/*/site-packages")
    (site / "nvidia").symlink_to(next(installed("torch-newest").glob("lib/*/*/nvidia")))
    shell.set(CUDA_HOME=installed("cuda132"))


def another_toolkits_flags(shell):
    shell.set(CXXFLAGS=activated("cuda132", shell.env)["CXXFLAGS"], CUDA_HOME=installed("cuda129"))


def the_other_abi(shell):
    shell.use("torch-pip")
    shell.set(CXXFLAGS="-O2 -D_GLIBCXX_USE_CXX11_ABI=0")


def a_dropped_architecture(shell):
    shell.set(CUDA_HOME=installed("cuda132"), ACCEL_ARCH="", TORCH_CUDA_ARCH_LIST="6.0 8.0+PTX")


def debians_python_without_headers(shell):
    """apt changes an overlay of the system, which is thrown away."""
    if os.geteuid() != 0:
        pytest.skip("an overlay of the system needs root")
    mounts = ""
    for name in ("usr", "var", "etc"):
        upper, work = shell.folder / name / "upper", shell.folder / name / "work"
        upper.mkdir(parents=True)
        work.mkdir()
        mounts += f"mount -t overlay -o lowerdir=/{name},upperdir={upper},workdir={work} none /{name}; "
    shell.launcher = ["unshare", "--mount", "sh", "-ec", mounts + 'exec "$@"', "sh"]
    torch = next(installed("torch-pip").glob("lib/*/site-packages"))
    shell.set(ACCEL_PYTHON="/usr/bin/python3", PYTHONPATH=torch, ACCEL_NEED="torch", PATH="/usr/bin:/usr/sbin")
    shell.run("apt-get remove -y '~n^libpython3.*-dev$'")


# With the position of the way that is taken, where the fix offers several.
CURES = [
    (torch_alone, "no-toolkit", 0),
    (newest_torch_alone, "no-toolkit", 0),
    (newest_torch_alone, "no-toolkit", 1),
    (a_toolkit_below_torchs_floor, "toolkit-too-old", 0),
    (another_major, "toolkit-major-mismatch", 0),
    (another_major_pinned, "toolkit-major-mismatch", 0),
    (another_minor, "toolkit-minor-mismatch", 0),
    (a_hint_before_the_exact_one, "toolkit-minor-mismatch", 0),
    (no_cccl, "toolkit-incomplete", 0),
    (no_cccl, "toolkit-incomplete", 1),
    (a_newer_nvvm, "toolkit-incomplete", 1),
    (a_newer_runtime, "headers-mismatch", 0),
    (no_nvrtc_in_conda, "library-missing", 0),
    (no_nvrtc_in_conda, "library-missing", 1),
    (no_stubs_in_wheels, "library-missing", 0),
    (a_gcc_that_is_too_new, "host-compiler-unsupported", 0),
    (an_old_libstdcxx, "cxx-library-too-old", 0),
    (an_old_sysroot, "sysroot-mismatch", 0),
    (debians_python_without_headers, "python-headers-missing", 0),
    (a_stale_hint, "hint-ignored", 0),
    (a_hint_with_bin, "hint-repaired", 0),
    (cuda_and_rocm, "backend-ambiguous", 0),
    (a_cpu_torch, "torch-cpu-only", 1),
    (a_cpu_torch_for_a_cuda_build, "torch-backend-mismatch", 1),
    (no_torch, "torch-missing", 0),
    (another_toolkits_flags, "flags-conflict", 0),
    (the_other_abi, "flags-conflict", 0),
    (a_dropped_architecture, "arch-unsupported", 0),
]


@pytest.mark.parametrize(("situation", "code", "way"), CURES)
def test_the_fix_cures(shell, situation, code, way):
    situation(shell)
    before = shell.verdict_after()
    assert code in before.codes
    after = shell.verdict_after(*pasted_remedies(before, code)[way])
    assert (code in after.codes, after["status"] == "error") == (False, False), after["findings"]
    # A hint that has lost to what was installed is worth its warning.
    assert set(after.codes) <= {*before.codes, "hint-ignored"}


@pytest.mark.parametrize("frontend", ["python -m pip install .", "uv pip install .", "uv build"])
def test_the_fix_for_build_isolation_builds_the_project(shell, frontend):
    shell.use_copy_of("torch-pip")
    shutil.copytree(CHECKOUT / "examples/minimal", shell.folder, dirs_exist_ok=True)
    project = '[project]\nname = "minimal"\nversion = "1"\n[tool.scikit-build]\nsdist.exclude = ["*"]\n'
    project += 'sdist.include = ["pyproject.toml", "CMakeLists.txt", "main.c"]\n'
    project += f'cmake.define.AccelToolchain_DIR = "{CHECKOUT / "cmake"}"\n'
    # A project that knows of us follows the torch outside by itself.
    project += f'cmake.define.CMAKE_PROJECT_INCLUDE_BEFORE = "{CHECKOUT / "cmake/AccelInject.cmake"}"\n'
    project += '[build-system]\nrequires = ["scikit-build-core"]\nbuild-backend = "scikit_build_core.build"\n'
    (shell.folder / "pyproject.toml").write_text(project)
    shell.set(ACCEL_HELPER=HELPER, PATH=f"{shell.folder / 'venv/bin'}:{installed('uv', 'bin')}:/usr/bin:/bin")
    shell.run("python -m pip uninstall -y scikit-build-core")
    text = shell.run(frontend, status=None).text
    fix = text.partition("[torch-isolated]")[2].partition(" fix: ")[2].splitlines()
    lines = [line.strip() for line in fix if " pip install " in line]
    assert len(lines) == 2, text
    shell.run(*lines, "python -m pip show minimal")


@pytest.mark.parametrize(
    ("requires", "backend"),
    [
        ("setuptools>=42", "setuptools.build_meta"),
        ("setuptools<70", "setuptools.build_meta"),
        ("flit_core>=3.4", "flit_core.buildapi"),
    ],
)
def test_the_fix_for_a_missing_build_requirement_builds_the_project(shell, requires, backend):
    shell.use_new("setuptools==65.5.0")
    shell.set(ACCEL_BACKEND="cpu", PATH=f"{shell.folder / 'venv/bin'}:/usr/bin:/bin")
    project = shell.folder / "project"
    project.mkdir()
    (project / "plain.py").write_text("print('loaded')\n")
    (project / "pyproject.toml").write_text(
        f'[build-system]\nrequires = ["{requires}"]\nbuild-backend = "{backend}"\n'
        '[project]\nname = "plain"\nversion = "1"\ndescription = "One module"\n'
    )
    build = f"{HELPER} exec -- pip install --no-build-isolation ./project"
    failed = shell.run(build, status=None)
    assert "[build-requirement-missing]" in failed.stderr
    fix = failed.stderr.splitlines()[-1]
    assert shell.run(fix, "python -c 'import plain'").stdout.endswith("loaded\n")
