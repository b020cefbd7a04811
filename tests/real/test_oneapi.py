"""conda-forge's icpx. Its runtime has a device for the processor, so these kernels really run."""

import shutil

import pytest
from support.installing import network_settings
from support.lab import PORTABLE, ask, cmake, installed
from support.machine import HELPER, run


def xpu_torch(folder, version):
    """No XPU build of torch can be had, so this is the file by which one is known."""
    (folder / "torch").mkdir()
    (folder / "torch/version.py").write_text(f"__version__ = '2.8.0+xpu'\ncuda = None\nhip = None\nxpu = '{version}'\n")
    return str(folder / "torch")


def test_the_portable_example_runs(project, env):
    project.source = PORTABLE
    project.configure(f"-DACCEL_TOOLKIT={installed('oneapi')}", "-DACCEL_TORCH=none")
    project.build()
    assert "built for +xpu\n" in project.output("saxpy")
    assert "12 24 36" in project.test("-V")
    env["ONEAPI_DEVICE_SELECTOR"] = "level_zero:gpu"
    assert "Skipped" in project.test()


def test_the_compiler_of_torchs_release_builds_libraries_that_run(project, env, tmp_path):
    env.update(SYCL_ROOT=str(installed("oneapi")), ACCEL_TORCH=xpu_torch(tmp_path, "20250101"))
    refusal = ask(env, "check")
    assert (refusal["status"], "toolkit-minor-mismatch" in refusal.codes) == ("error", True)

    env["ACCEL_SEARCH_PATH"] = str(installed("oneapi-older"))
    project.cmake, project.generator = cmake("oldest"), "Unix Makefiles"
    project.source = shutil.copytree(PORTABLE, tmp_path / "a project")
    project.write(
        """find_package(AccelToolchain REQUIRED)
        add_library(kernels STATIC)
        target_compile_definitions(kernels PRIVATE "TEXT=\\"a b\\"")
        accel_kernel_sources(kernels SOURCES saxpy.sycl)
        accel_kernel_sources(kernels SOURCES absent.sycl ARCHITECTURES pvc 8.0)
        add_library(ops SHARED main.cpp)
        target_link_libraries(ops kernels AccelToolchain::Version)
        accel_version_header(ops PREFIX OPS VERSION 1.0)""",
        "CXX",
    ).configure()
    assert f"{installed('oneapi-older')}/bin/icpx" in project.build()
    library = project.build_dir / "libops.so"
    assert "12 24 36" in run(["python3", "-c", f"import ctypes; ctypes.CDLL('{library}').main()"], env=env).stdout

    answer = ask(env, "verify", library)
    assert answer["status"] == "ok"
    assert {row["item"]: row["built_with"] for row in answer["rows"]}["devices"] == "spir64"
    (tmp_path / "later").mkdir()
    env["ACCEL_TORCH"] = xpu_torch(tmp_path / "later", "20250302")
    assert ask(env, "verify", library).codes == ["toolkit-minor-mismatch"]


def test_torchs_own_searches_find_the_choice(project, env, tmp_path):
    """A CPU torch has the same cpp_extension and FindSYCLToolkit as an XPU one."""
    python = installed("torch-cpu", "bin/python")
    env.update(PATH=f"{installed('oneapi-older', 'bin')}:{env['PATH']}", CMPLR_ROOT=str(installed("oneapi-older")))
    env.update(ACCEL_TOOLKIT=str(installed("oneapi")), ACCEL_TORCH="none")
    code = "import torch.utils.cpp_extension as e; f = []; e._append_sycl_targets_if_missing(f); "
    code += "print(e._find_sycl_home(), *f)"
    found = run([HELPER, "exec", "--", python, "-c", code], env=env).stdout.split()
    assert found == [str(installed("oneapi")), "-fsycl-targets=spir64"]

    module = installed("torch-cpu", "share/cmake/Caffe2/FindSYCLToolkit.cmake")
    body = f'find_package(AccelToolchain REQUIRED)\ninclude({module})\nmessage("found ${{SYCL_LIBRARY}}")'
    assert f"found {installed('oneapi')}/lib/libsycl.so" in project.write(body, "CXX").configure(
        "-Wno-error=dev", "-DXPU_SYCL_COMPILER=icx"
    )


def test_torchs_setuptools_helper_builds_a_kernel_that_runs(env, tmp_path):
    """SyclExtension would link libraries that a CPU torch lacks. The compiling is the same."""
    python = installed("torch-cpu", "bin/python")
    source = shutil.copytree(PORTABLE, tmp_path / "source")
    (source / "call.cpp").write_text(
        '#include "saxpy.h"\nextern "C" int call() { float x = 1, y = 10; return saxpy(1, 2, &x, &y) ? y : -1; }\n'
    )
    (source / "setup.py").write_text(
        "import setuptools, torch.utils.cpp_extension as e\nhome = e._find_sycl_home()\n"
        "ops = e.CppExtension('ops', ['call.cpp', 'saxpy.sycl'], libraries=['sycl'], "
        "library_dirs=[home + '/lib'], include_dirs=[home + '/include'])\n"
        "setuptools.setup(name='ops', ext_modules=[ops], cmdclass={'build_ext': e.BuildExtension})"
    )
    env.update(ACCEL_TOOLKIT=str(installed("oneapi")), ACCEL_TORCH="none")
    run([HELPER, "exec", "--", python, "setup.py", "build_ext", "--inplace"], cwd=source, env=env)
    env["LD_LIBRARY_PATH"] = str(installed("oneapi", "lib"))
    code = "import ctypes, sys, torch; print(ctypes.CDLL(sys.argv[1]).call())"
    assert run([python, "-c", code, next(source.glob("ops.*.so"))], env=env).stdout == "12\n"


def test_the_trial_compile(env):
    env.update(ACCEL_TOOLKIT=str(installed("oneapi", "bin/icx")), ACCEL_TORCH="none")
    assert ask(env, "check", "--compile")["status"] == "ok"


@pytest.mark.parametrize(
    ("selector", "count", "is_refused"),
    [("opencl:cpu", 1, False), ("*:gpu", 0, False), ("cpu", 0, True), ("", 0, True)],
)
def test_the_selector(env, selector, count, is_refused):
    env.update(SYCL_ROOT=str(installed("oneapi")), ONEAPI_DEVICE_SELECTOR=selector)
    answer = ask(env, "devices", "--kind=sycl")
    assert len(answer["apis"]) == count
    assert ("unset ONEAPI_DEVICE_SELECTOR" in answer.finding("probe-failed")) == is_refused


def test_install_brings_the_compiler_for_torch(tmp_path):
    env = {**network_settings(), "HOME": str(tmp_path), "ACCEL_TORCH": xpu_torch(tmp_path, "20250101")}
    # The packages are those that the tests have fetched already.
    env.update(PATH=f"{installed('micromamba', 'bin')}:/usr/bin:/bin")
    env["CONDA_PKGS_DIRS"] = str(installed("micromamba").parent / "mamba/pkgs")
    verdict = ask(env, "check", "--install")
    assert (verdict["status"], verdict["toolkit"]["version"], verdict.root.name) == ("ok", "2025.1", "xpu-2025.1")
    run([HELPER, "install", "--remove", "xpu-2025.1"], env=env)
