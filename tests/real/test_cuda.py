"""Real CUDA builds, whose headers, compiler and loaded runtime must agree."""

import json
import shutil

import pytest
from support.lab import PORTABLE, SYSTEM_CUDA, activated, cmake, installed, wheel_tree
from support.machine import CHECKOUT, CPU, HELPER, run

AGREEMENT = CHECKOUT / "tests/real/agreement"
QEMU = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
NO_TORCH = ["-DACCEL_BACKEND=cuda", "-DACCEL_TORCH=none"]


def agreed_version(project, *arguments):
    project.source = AGREEMENT
    project.configure(*NO_TORCH, *arguments)
    project.build()
    opinions = project.output("agreement").split()
    assert opinions == opinions[:1] * 6
    return opinions[0]


def test_the_readme_command_chooses_what_fits_torch(project, env):
    del env["ACCEL_HELPER"]
    env["ACCEL_SEARCH_PATH"] = str(installed("cuda129"))
    env["PATH"] = f"{SYSTEM_CUDA}/bin:{installed('torch-cuda', 'bin')}:/usr/bin:/bin"
    text = run(["cmake", "-P", "cmake/AccelCheck.cmake"], cwd=CHECKOUT, env=env).stdout
    assert f"CUDA 12.9 in {installed('cuda129')}" in text
    assert "+cu129" in text
    assert "hint-ignored" in text
    project.source = CHECKOUT / "examples/minimal"
    project.configure()
    project.build()
    assert "variant +cu129" in project.output("minimal")


def test_the_system_toolkit_with_makefiles(project):
    project.generator = "Unix Makefiles"
    assert agreed_version(project, "-DACCEL_ARCH=8.0").startswith("13.")


@pytest.mark.parametrize(
    ("name", "version", "active", "which"),
    [
        ("cuda121", "12.1", False, "oldest"),
        ("cuda121", "12.1", True, "newest"),
        ("cuda129", "12.9", False, "system"),
        ("cuda129", "12.9", True, "oldest"),
        ("cuda132", "13.2", False, "newest"),
        ("cuda132", "13.2", True, "system"),
    ],
)
def test_conda(project, env, name, version, active, which):
    project.cmake = cmake(which)
    del env["CUDA_HOME"]
    env.update(activated(name, env) if active else {"ACCEL_TOOLKIT": str(installed(name))})
    assert agreed_version(project, "-DCMAKE_CUDA_ARCHITECTURES=80") == version


def test_a_gcc_that_is_too_new_comes_first_on_path(project, env, tmp_path):
    (tmp_path / "new").mkdir()
    for name in ("gcc", "g++", "c++", "cc"):
        (tmp_path / "new" / name).symlink_to(installed("cuda129", f"bin/x86_64-conda-linux-gnu-{name}"))
    env["PATH"] = f"{tmp_path / 'new'}:{env['PATH']}"
    assert agreed_version(project, f"-DACCEL_TOOLKIT={installed('cuda121')}", "-DACCEL_ARCH=8.0") == "12.1"
    assert "takes gcc up to 12" in project.configure()


@pytest.mark.parametrize(
    ("name", "version", "which"), [("cuda-pip", "13.5", "newest"), ("torch-pip", "13.0", "oldest")]
)
def test_nvidias_wheels(project, env, name, version, which):
    project.cmake = cmake(which)
    del env["CUDA_HOME"]
    before = sorted(wheel_tree(name).rglob("*"))
    assert agreed_version(project, f"-DACCEL_PYTHON={installed(name, 'bin/python')}", "-DACCEL_ARCH=8.0") == version
    assert sorted(wheel_tree(name).rglob("*")) == before


def test_a_pinned_lone_link_and_a_ccache_link(project, env, tmp_path):
    for folder, target in (("lone", installed("cuda129", "bin/nvcc")), ("ccache", "/usr/bin/ccache")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "nvcc").symlink_to(target)
    pin = f"-DCMAKE_CUDA_COMPILER={tmp_path / 'lone/nvcc'}"
    assert agreed_version(project, pin, "-DACCEL_ARCH=8.0") == "12.9"
    project.configure(pin)
    assert "no work to do" in project.build()
    verdict = json.loads(run([HELPER, "check", "--json", "--toolkit", tmp_path / "ccache/nvcc"], env=env).stdout)
    assert verdict["toolkit"]["root"] == str(SYSTEM_CUDA.resolve())


def test_two_build_folders_give_one_build_id(project, env, tmp_path):
    env.update(ACCEL_TOOLKIT=str(wheel_tree("cuda-pip")))
    body = "find_package(AccelToolchain REQUIRED)\nfind_package(CUDAToolkit REQUIRED)\nadd_library(k SHARED k.cpp)\n"
    project.write(body + "target_link_libraries(k CUDA::cudart)", "CXX")
    (project.source / "k.cpp").write_text("#include <cuda_runtime.h>\nint k() { return cudaFree(nullptr); }\n")
    binaries = set()
    for name in ("one", "two"):
        project.build_dir = tmp_path / name
        project.configure(*NO_TORCH)
        project.build()
        binaries.add((project.build_dir / "libk.so").read_bytes())
    assert len(binaries) == 1


def test_a_comma_in_the_toolkits_path_does_not_break_links(project, env, tmp_path):
    root = shutil.copytree(wheel_tree("cuda-pip"), tmp_path / "cuda,13")
    project.write("find_package(AccelToolchain REQUIRED)\nadd_executable(main main.cpp)", "CXX")
    (project.source / "main.cpp").write_text("int main() {}\n")
    project.configure(*NO_TORCH, f"-DACCEL_TOOLKIT={root}")
    project.build()
    assert project.output("main") == ""


def test_a_host_compiler_with_a_blank_in_its_path(env, tmp_path):
    (tmp_path / "my compilers").mkdir()
    (tmp_path / "my compilers/g++").symlink_to(installed("cuda129", "bin/x86_64-conda-linux-gnu-g++"))
    (tmp_path / "k.cu").write_text("static_assert(__GNUC__ == 14);\n")
    options = ["--torch=none", "--backend=cuda", f"--host-compiler={tmp_path / 'my compilers/g++'}"]
    run([HELPER, "exec", *options, "--", "nvcc", "-c", "k.cu"], env=env, cwd=tmp_path)
    assert (tmp_path / "k.o").exists()


def test_a_changed_compiler_is_stale(project, env):
    project.source = AGREEMENT
    project.configure(*NO_TORCH, "-DACCEL_ARCH=8.0")
    env["CUDA_HOME"] = str(installed("cuda129"))
    text = project.configure(status=1)
    assert "[build-dir-stale]" in text
    run(["sh", "-c", text[text.index("rm -r") :].splitlines()[0]])
    assert agreed_version(project, "-DACCEL_ARCH=8.0") == "12.9"


def test_a_toolchain_file_that_overrides_the_choice(project, tmp_path):
    (tmp_path / "toolchain.cmake").write_text(f'set(CMAKE_CUDA_COMPILER "{installed("cuda129", "bin/nvcc")}")\n')
    project.write("", "CUDA", before="find_package(AccelToolchain REQUIRED)")
    text = project.configure(*NO_TORCH, "-DACCEL_ARCH=8.0", f"--toolchain={tmp_path / 'toolchain.cmake'}", status=1)
    assert "[choice-overridden]" in text


def test_a_root_that_is_set_after_the_call(project):
    body = f'find_package(AccelToolchain REQUIRED)\nset(CUDAToolkit_ROOT "{installed("cuda129")}")\n'
    project.write(body + "find_package(CUDAToolkit)", "CXX")
    assert "CUDAToolkit_ROOT ended up as" in project.configure(*NO_TORCH, status=1)


def test_cuda_enabled_before_the_call(project, env):
    env["ACCEL_SEARCH_PATH"] = str(installed("cuda129"))
    project.write("find_package(AccelToolchain REQUIRED)", "CXX CUDA")
    text = project.configure(f"-DACCEL_PYTHON={installed('torch-cuda', 'bin/python')}", status=1)
    assert "Move find_package(AccelToolchain) above the project()" in text
    assert "[arch-default]" in project.configure("-DACCEL_TORCH=none")


@pytest.fixture
def for_arm(project, tmp_path):
    settings = {"SYSTEM_NAME": "Linux", "SYSTEM_PROCESSOR": "aarch64", "CXX_COMPILER": "aarch64-linux-gnu-g++"}
    (tmp_path / "arm.cmake").write_text("".join(f"set(CMAKE_{name} {value})\n" for name, value in settings.items()))
    project.arguments.append(f"--toolchain={tmp_path / 'arm.cmake'}")
    return project


def test_cross_compiling_leaves_the_helper_to_the_build_host(for_arm, env):
    del env["ACCEL_HELPER"]
    for_arm.source = PORTABLE
    # This toolkit has no files for Arm, so it must not be taken for the target.
    assert "[no-toolkit]" in for_arm.configure(*NO_TORCH, status=1)
    for_arm.configure("-DACCEL_BACKEND=cpu")
    for_arm.build()
    assert "12 24 36" in run([*QEMU, for_arm.build_dir / "saxpy"]).stdout


def test_cross_compiling_cuda(for_arm, env, tmp_path):
    """A toolkit in the installer's layout, from this processor's nvcc and Arm's runtime wheels."""
    root = tmp_path / "cuda"
    shutil.copytree(wheel_tree("torch-pip") / "bin", root / "bin")
    (root / "nvvm").symlink_to(wheel_tree("torch-pip") / "nvvm")
    target = shutil.copytree(
        installed("cuda-arm", "wheels/nvidia/cu13"),
        root / "targets/sbsa-linux",
        ignore=shutil.ignore_patterns("bin", "nvvm"),
    )
    (target / "lib/libcudart.so").symlink_to("libcudart.so.13")
    env["ACCEL_SEARCH_PATH"] = str(root)
    for_arm.source = PORTABLE
    for_arm.configure(*NO_TORCH, "-DACCEL_ARCH=9.0")
    for_arm.build()
    done = run([*QEMU, "-E", f"LD_LIBRARY_PATH={target}/lib", for_arm.build_dir / "saxpy"], status=1)
    assert done.stdout == "built for +cu130\nno device could run the kernel\n"


def test_an_active_environment_of_another_toolkit_is_reported(env):
    command = [HELPER, "check", "--torch=none", f"--toolkit={installed('cuda121')}"]
    assert "[flags-conflict]: CXXFLAGS" in run(command, env=activated("cuda132", env)).stdout
    assert "[flags-conflict]" not in run(command, env=activated("cuda121", env)).stdout


def test_trial_compiles(env):
    command = [HELPER, "check", "--compile", "--torch=none", f"--toolkit={installed('cuda121')}"]
    run(command, env=env)
    too_new = installed("cuda129", "bin/x86_64-conda-linux-gnu-g++")
    text = run([*command, f"--host-compiler={too_new}", "--allow=host-compiler-unsupported"], env=env, status=1).stdout
    assert "CUDA 12.1 takes gcc up to 12" in text.partition("[compile-failed]")[2]
    run([HELPER, "check", "--compile", "--torch=none", "--backend=rocm", "--arch=gfx90a"], env=env)


def test_the_trial_is_loaded(tmp_path, env):
    (tmp_path / "unlinked.h").write_text('extern "C" int in_no_library(); static int at_load = in_no_library();\n')
    env["NVCC_APPEND_FLAGS"] = f"-include {tmp_path / 'unlinked.h'}"
    text = run([HELPER, "check", "--compile", "--torch=none", "--backend=cuda"], env=env, status=1).stdout
    assert "[import-failed]" in text
    assert "undefined symbol: in_no_library" in text


def test_the_trial_names_a_header_of_another_toolkit(tmp_path, env):
    (tmp_path / "include").mkdir()
    (tmp_path / "include/cuda_stray.h").touch()
    env["NVCC_APPEND_FLAGS"] = f"-include {tmp_path / 'include/cuda_stray.h'}"
    text = run([HELPER, "check", "--compile", "--torch=none", "--backend=cuda"], env=env, status=1).stdout
    assert "cuda_stray.h" in text.partition("[foreign-toolkit-file]")[2]


def test_the_trial_with_torch(env):
    env.update(ACCEL_PYTHON=str(installed("torch-cuda", "bin/python")), ACCEL_TOOLKIT=str(installed("cuda129")))
    command = [HELPER, "check", "--compile", "--need=torch", "--arch=8.0"]
    run(command, env=env)
    env["NVCC_APPEND_FLAGS"] = "-D_GLIBCXX_USE_CXX11_ABI=0"
    assert "undefined symbol" in run(command, env=env, status=1).stdout


def test_hips_clang_takes_a_gcc_without_headers(tmp_path, env):
    folder = tmp_path / f"usr/lib/gcc/{CPU}-linux-gnu/99"
    folder.mkdir(parents=True)
    (folder / "crtbegin.o").touch()
    env["CCC_OVERRIDE_OPTIONS"] = f"#+--gcc-toolchain={tmp_path / 'usr'}"
    command = [HELPER, "check", "--compile", "--torch=none", "--backend=rocm", "--arch=gfx90a"]
    assert "libstdc++-99-dev" in run(command, env=env, status=1).stdout
