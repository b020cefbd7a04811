"""After an ok, the real build uses what the verdict named."""

import os
import shutil

import pytest
from support.installing import WITHOUT_USR_LOCAL
from support.lab import SYSTEM_CUDA, ask, cmake, installed, wheel_tree
from support.machine import CHECKOUT, HELPER, run

TORCH_MINOR = '#include "../minor.h"\nextern "C" int built_for() { return TORCH_VERSION_MINOR; }\n'
SETUP = """from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension
setup(name="k", ext_modules=[CppExtension("k", ["k.cpp"])], cmdclass={"build_ext": BuildExtension})
"""


def site_packages(name):
    return next(installed(name).glob("lib/*/site-packages"))


@pytest.mark.parametrize("torch", ["torch-cuda", "torch-cuda12", "torch-newest"])
def test_the_cpu_backend_beside_a_cuda_torch_needs_no_cuda(project, env, torch):
    python = installed(torch, "bin/python")
    env.update(PATH="/usr/bin:/bin", CUDA_HOME="", ACCEL_PYTHON=str(python), ACCEL_BACKEND="cpu")
    body = "find_package(AccelToolchain REQUIRED Torch)\nfind_package(Torch REQUIRED)\n"
    body += "add_library(k MODULE k.cpp)\ntarget_link_libraries(k PRIVATE ${TORCH_LIBRARIES})"
    project.write(body, "CXX")
    source = '#include <ATen/core/Tensor.h>\nextern "C" int answer() { return at::Tensor().defined() + 42; }\n'
    (project.source / "k.cpp").write_text(source)
    configure = [cmake("newest"), "-GNinja", "-S", project.source, "-B", project.build_dir, *project.arguments]
    run([*WITHOUT_USR_LOCAL, *configure], env=env)
    run([*WITHOUT_USR_LOCAL, cmake("newest"), "--build", project.build_dir], env=env)
    library = project.build_dir / "libk.so"
    needed = [line for line in run(["readelf", "-d", library]).stdout.splitlines() if "NEEDED" in line]
    assert [line for line in needed if "cuda" in line or "libtorch.so" in line] == []
    load = "import ctypes, sys, torch; print(ctypes.CDLL(sys.argv[1]).answer())"
    assert run([python, "-c", load, library], env=env).stdout == "42\n"


@pytest.mark.parametrize("tool", ["cmake", "setuptools"])
def test_a_torch_replaced_in_place_with_old_file_times_rebuilds(project, env, tmp_path, tool):
    """As uv replaces it: the folder is the same, and the files are no newer than the objects."""
    torch = tmp_path / "site/torch"
    torch.mkdir(parents=True)
    real = site_packages("torch-cpu") / "torch"
    for entry in real.iterdir():
        if entry.name != "version.py":
            (torch / entry.name).symlink_to(entry)
    python = installed("torch-cpu", "bin/python")
    env.update(ACCEL_PYTHON=str(python), ACCEL_TORCH=str(torch))
    project.write("find_package(AccelToolchain REQUIRED Torch)\nadd_library(k MODULE k.cpp)", "CXX")
    (project.source / "k.cpp").write_text(TORCH_MINOR)
    (project.source / "setup.py").write_text(SETUP)
    for minor in (13, 14):
        (torch / "version.py").write_text(f"__version__ = '2.{minor}.0'\ncuda = None\nhip = None\n")
        (tmp_path / "minor.h").write_text(f"#define TORCH_VERSION_MINOR {minor}\n")
        for file in (torch / "version.py", tmp_path / "minor.h"):
            os.utime(file, (1, 1))
        if tool == "cmake":
            project.configure()
            project.build()
        else:
            run([HELPER, "exec", "--", python, "setup.py", "build"], cwd=project.source, env=env)
        [library] = [*project.build_dir.glob("libk.so"), *project.source.glob("build/lib*/k*.so")]
        load = "import ctypes, sys, torch; print(ctypes.CDLL(sys.argv[1]).built_for())"
        assert run([python, "-c", load, library], env=env).stdout == f"{minor}\n"


@pytest.mark.parametrize(("library", "file"), [("cudnn", "libcudnn.so.9"), ("nccl", "libnccl.so.2")])
@pytest.mark.parametrize("kept_as", ["wheel", "unpacked archive"])
def test_a_library_for_another_major_is_refused(env, tmp_path, library, file, kept_as):
    prefix = site_packages("torch-cuda12") / "nvidia" / library
    if kept_as != "wheel":
        (tmp_path / "plain/lib").mkdir(parents=True)
        shutil.copytree(prefix / "include", tmp_path / "plain/include")
        shutil.copy(prefix / "lib" / file, tmp_path / "plain/lib")
        for part in prefix.glob("lib/libcudnn_graph*"):
            (tmp_path / "plain/lib" / part.name).symlink_to(part)
        prefix = tmp_path / "plain"
    env.update({f"{library.upper()}_ROOT": str(prefix), "ACCEL_TORCH": "none", "ACCEL_NEED": library})
    assert "is for CUDA 12" in ask(env, "check", f"--toolkit={installed('cuda132')}").finding("library-missing")
    assert "library-missing" not in ask(env, "check", f"--toolkit={installed('cuda129')}").codes


def test_a_cross_build_refuses_the_wheels_of_this_processor(project, tmp_path):
    settings = {"SYSTEM_NAME": "Linux", "SYSTEM_PROCESSOR": "aarch64", "CXX_COMPILER": "aarch64-linux-gnu-g++"}
    (tmp_path / "arm.cmake").write_text("".join(f"set(CMAKE_{name} {value})\n" for name, value in settings.items()))
    project.source = CHECKOUT / "examples/portable-kernel"
    options = [
        f"--toolchain={tmp_path / 'arm.cmake'}",
        "-DACCEL_TORCH=none",
        f"-DACCEL_TOOLKIT={wheel_tree('torch-pip')}",
    ]
    text = " ".join(project.configure(*options, status=1).split())
    assert "is for x86_64, and the build is for aarch64" in text
    assert "install cuda-" not in text


def test_injecting_keeps_the_cache_of_a_folder_whose_nvcc_is_a_link(project, tmp_path):
    (tmp_path / "cuda").symlink_to(SYSTEM_CUDA)
    project.write("add_library(k STATIC k.cu)", "CXX CUDA")
    (project.source / "k.cu").write_text("__global__ void k() {}\n")
    project.configure(
        f"-DCMAKE_CUDA_COMPILER={tmp_path / 'cuda/bin/nvcc'}", "-DMINE=kept", "-DCMAKE_CUDA_ARCHITECTURES=80"
    )
    project.configure(f"-DCMAKE_PROJECT_INCLUDE_BEFORE={CHECKOUT / 'cmake/AccelInject.cmake'}", "-DACCEL_TORCH=none")
    project.build()
    assert "MINE:UNINITIALIZED=kept" in (project.build_dir / "CMakeCache.txt").read_text()
